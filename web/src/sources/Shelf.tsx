import { Trash2 } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client";
import { moment } from "../lib/format";
import { FormDialog, IconButton, useCommonStrings } from "../ui";
import { Label } from "./Label";
import type { Source } from "./pages";
import { useStrings } from "./strings";

interface ShelfProps {
  sources: Source[];
  onPick(source: Source): void;
  onDeleted(): Promise<void>;
}

/** The documents that were uploaded before, in any room. */
export function Shelf({ sources, onPick, onDeleted }: ShelfProps) {
  const t = useStrings();
  const common = useCommonStrings();
  const [doomed, setDoomed] = useState<Source>();
  return (
    <>
      <ul className="sources-list" aria-label={t.reuse}>
        {sources.map((source) => (
          <li key={source.id} className="row">
            <button
              type="button"
              className="row grow sources-option"
              onClick={() => onPick(source)}
            >
              <Label
                source={source}
              >{`${t.pageCount(source.pageCount)} · ${moment(source.createdAt)}`}</Label>
            </button>
            <IconButton
              size="small"
              icon={Trash2}
              label={t.deleteOne(source.name)}
              onClick={() => setDoomed(source)}
            />
          </li>
        ))}
      </ul>
      {doomed && (
        <FormDialog
          danger
          title={t.deleteOne(doomed.name)}
          submitLabel={common.delete}
          onSubmit={() =>
            api
              .delete("/api/sources/{source_id}", { path: { source_id: doomed.id } })
              .then(onDeleted)
          }
          onClose={() => setDoomed(undefined)}
        >
          <p className="muted">{t.deleteText}</p>
        </FormDialog>
      )}
    </>
  );
}
