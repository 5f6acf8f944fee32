import { useId, useState } from "react";
import { check } from "../data/checks";
import { caption, isBlank } from "../data/fields";
import { FieldInput } from "../data/inputs/FieldInput";
import type { DataField, Row } from "../data/model";
import { useFaultWords, useRefusalWords } from "../data/player/wording";
import type { Refusal } from "../data/replies";
import { randomId } from "../lib/ids";
import type { Closable } from "../shell/dialogs";
import { FormDialog, useCommonStrings } from "../ui";
import type { Collection, Table } from "./collection";
import { useStrings } from "./strings";

interface RowDialogProps extends Closable {
  collection: Collection;
  table: Table;
  /** Without it, a new one. */
  row?: Row;
}

const pointer = ({ name }: DataField) =>
  `/values/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;

export function RowDialog({ collection, table, row, onClose }: RowDialogProps) {
  const t = useStrings();
  const common = useCommonStrings();
  const id = useId();
  const { query } = collection;
  // Held, so that an edit of the model cannot take away what is being typed.
  const [{ fields, modelVersion, key }] = useState({ ...collection, ...table, key: randomId() });
  const [changed, setChanged] = useState(new Map<string, unknown>());
  const [faults, setFaults] = useState<Refusal["diagnostics"]>();
  const [faultWords, refusalWords] = [useFaultWords(), useRefusalWords()];

  const shown = ({ name, default: preset }: DataField) =>
    changed.has(name) ? changed.get(name) : ((row ? row[name] : preset) ?? null);

  function complaint(field: DataField) {
    const refused = faults?.find(({ path }) => path === pointer(field));
    const fault = refused && check(field, shown(field));
    return fault ? faultWords(field, fault) : refused && refusalWords(refused);
  }

  function change(field: DataField, value: unknown) {
    setChanged(new Map(changed).set(field.name, value));
    setFaults(faults?.filter(({ path }) => path !== pointer(field)));
  }

  async function save() {
    const values = Object.fromEntries(
      [...changed].map(([name, value]) => [name, isBlank(value) ? null : value]),
    );
    const write = row ? { op: "update", id: row.id } : { op: "create", key, modelVersion };
    try {
      await query({ ...write, entity: table.name, values });
    } catch (error) {
      setFaults(Object(error).problem?.diagnostics);
      throw error;
    }
  }

  return (
    <FormDialog
      title={row ? t.editRow(row.id) : t.addRow}
      submitLabel={row ? common.save : common.add}
      incomplete={row && changed.size === 0}
      onSubmit={save}
      onClose={onClose}
    >
      {fields.map((field) => {
        const error = complaint(field);
        const label = `${id}-${field.id}`;
        return (
          <div key={field.id} className="field results-field">
            <span id={label} data-required={field.required}>
              {caption(field)}
            </span>
            <FieldInput
              {...{ field, error, query }}
              value={shown(field)}
              aria={{ "aria-labelledby": label }}
              onChange={(value) => change(field, value)}
            />
            {error && <p className="small">{error}</p>}
          </div>
        );
      })}
    </FormDialog>
  );
}
