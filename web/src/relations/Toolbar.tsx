import { Plus } from "lucide-react";
import { useState } from "react";
import { useRights } from "../chat/session";
import { Button, ConfirmButton, useCommonStrings } from "../ui";
import { AddDialog } from "./AddDialog";
import { AgentSelect } from "./selects";
import { useStrings } from "./strings";
import { touches, useEdits, useMaySteer, type ViewProps } from "./useRelations";

export function Toolbar({ graph, focus, onFocus }: ViewProps & { onFocus(id: string): void }) {
  const t = useStrings();
  const common = useCommonStrings();
  const edits = useEdits();
  const editable = useMaySteer();
  const { manage } = useRights();
  const [adding, setAdding] = useState(false);
  return (
    <div className="relations-toolbar row">
      <AgentSelect aria-label={t.filter} blank={t.everyone} value={focus} onPick={onFocus} />
      <span className="relations-tally muted small truncate">
        {t.tally(graph.edges.filter((edge) => touches(edge, focus)).length)}
      </span>
      <span className="grow" />
      {editable && manage && (
        <ConfirmButton
          label={t.reset}
          title={t.resetTitle}
          text={t.resetText}
          onConfirm={edits.reset}
        />
      )}
      {editable && graph.nodes.length > 1 && (
        <Button size="small" icon={Plus} aria-label={t.add} onClick={() => setAdding(true)}>
          {common.add}
        </Button>
      )}
      {adding && <AddDialog graph={graph} first={focus} onClose={() => setAdding(false)} />}
    </div>
  );
}
