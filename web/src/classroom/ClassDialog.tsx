import { useState } from "react";
import { api } from "../api/client";
import { useSession } from "../chat/session";
import type { Closable } from "../shell/dialogs";
import { Field, FormDialog, Input, Select, useCommonStrings } from "../ui";
import { useStrings } from "./strings";
import { type Class, watchOf } from "./watch";

export const PACINGS = ["follow", "own"] as const;

interface ClassDialogProps extends Closable {
  artifactId: string;
  /** The class to rename. Without it, a new one is made. */
  group?: Class;
  onSaved?(id: string): void;
}

export function ClassDialog({ artifactId, group, onSaved, onClose }: ClassDialogProps) {
  const t = useStrings();
  const common = useCommonStrings();
  const watch = watchOf(useSession());
  const [name, setName] = useState(group?.name ?? "");
  const [pacing, setPacing] = useState<Class["pacing"]>("follow");
  const save = async () => {
    const saved = await (group
      ? api.patch("/api/classes/{class_id}", { path: { class_id: group.id }, body: { name } })
      : api.post("/api/artifacts/{artifact_id}/classes", {
          path: { artifact_id: artifactId },
          body: { name, pacing },
        }));
    watch.take(saved);
    onSaved?.(saved.id);
  };
  return (
    <FormDialog
      title={group ? t.rename : t.newClass}
      submitLabel={group ? common.save : t.create}
      incomplete={!name.trim()}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label={common.name}>
        <Input value={name} placeholder={t.nameExample} onChange={(e) => setName(e.target.value)} />
      </Field>
      {!group && (
        <Field label={t.pacing} hint={t[`${pacing}Text`]}>
          <Select value={pacing} onChange={(e) => setPacing(e.target.value as Class["pacing"])}>
            {PACINGS.map((each) => (
              <option key={each} value={each}>
                {t[each]}
              </option>
            ))}
          </Select>
        </Field>
      )}
    </FormDialog>
  );
}
