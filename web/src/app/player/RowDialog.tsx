import type { FormEvent, PointerEvent } from "react";
import type { AnyField } from "../../data/fields";
import type { Row } from "../../data/model";
import { Ask } from "../../data/player/Ask";
import { Trouble } from "../../data/player/Trouble";
import { toSend, useFilling, type Values } from "../../data/player/useFilling";
import type { Described } from "../../data/replies";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Spinner } from "../../ui/Progress";
import { useCommonStrings } from "../../ui/strings";
import { write } from "./context";
import { asAsked } from "./plan";

interface RowDialogProps {
  entity: Described;
  title: string;
  /** The one to change. Without it, one is added. */
  row?: Row;
  /** Values that are not asked for. */
  fixed?: Values;
  onSaved?(id: number): void;
  onClose(): void;
}

export function RowDialog({ entity, title, row, fixed = {}, onSaved, onClose }: RowDialogProps) {
  const t = useCommonStrings();
  const fields = entity.fields.filter(({ id }) => !Object.hasOwn(fixed, id)).map(asAsked);
  const stored = row && Object.fromEntries(entity.fields.map(({ id, name }) => [id, row[name]]));
  const { values, formRef, bind, submit, busy, error } = useFilling(fields, stored);
  const changed = (field: AnyField) =>
    JSON.stringify(toSend(field, values[field.id])) !==
    JSON.stringify(toSend(field, stored?.[field.id]));

  const save = (event: FormEvent) => {
    event.preventDefault();
    // Only what was changed, so as not to undo what someone else has changed meanwhile.
    submit(row ? fields.filter(changed) : fields, async (values, key) => {
      const { id } = row
        ? await write("update", entity, { id: row.id, values })
        : await write("create", entity, { values: { ...values, ...fixed }, key });
      onSaved?.(id);
      onClose();
    });
  };

  return (
    <div className="app-modal" onPointerDownCapture={ignoreBackdrop}>
      <Dialog title={title} onClose={onClose}>
        <form ref={formRef} className="app-editor" noValidate onSubmit={save}>
          {fields.map((field) => (
            <Ask key={field.id} {...bind(field)} />
          ))}
          <Trouble error={error} />
          <footer className="row">
            <Button onClick={onClose}>{t.cancel}</Button>
            <Button type="submit" variant="primary" aria-busy={busy}>
              {busy && <Spinner />}
              {row ? t.save : t.add}
            </Button>
          </footer>
        </form>
      </Dialog>
    </div>
  );
}

/** A stray tap must not throw away what was typed. */
const ignoreBackdrop = (event: PointerEvent) =>
  event.target instanceof HTMLDialogElement && event.stopPropagation();
