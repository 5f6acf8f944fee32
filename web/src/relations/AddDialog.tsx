import { useState } from "react";
import type { Graph } from "../api/types";
import type { Closable } from "../shell/dialogs";
import { Field, FormDialog, Notice, useCommonStrings } from "../ui";
import { AgentSelect, TypeSelect } from "./selects";
import { useStrings } from "./strings";
import { samePair, useEdits } from "./useRelations";

interface AddDialogProps extends Closable {
  graph: Graph;
  /** The id of the agent to begin with, or nothing. */
  first: string;
}

export function AddDialog({ graph, first, onClose }: AddDialogProps) {
  const t = useStrings();
  const edits = useEdits();
  const other = (than: string) => graph.nodes.find(({ id }) => id !== than)?.id ?? "";
  const [from, setFrom] = useState(first || other(""));
  const [to, setTo] = useState(other(from));
  const [type, setType] = useState("peer");
  return (
    <FormDialog
      title={t.add}
      submitLabel={useCommonStrings().add}
      incomplete={from === to}
      onSubmit={() => edits.bond({ from, to }, type)}
      onClose={onClose}
    >
      <p className="muted">{t.oneWay}</p>
      <div className="columns">
        <Field label={t.from}>
          <AgentSelect value={from} onPick={setFrom} />
        </Field>
        <Field label={t.to}>
          <AgentSelect value={to} onPick={setTo} />
        </Field>
      </div>
      <Field label={t.type}>
        <TypeSelect types={[type]} onPick={setType} />
      </Field>
      {graph.edges.some((edge) => samePair(edge, { from, to })) && <Notice>{t.exists}</Notice>}
    </FormDialog>
  );
}
