import { useState } from "react";
import type { Closable } from "../shell/dialogs";
import { Field, FormDialog, Input, Textarea } from "../ui";
import { useStrings } from "./strings";

interface PublishProps extends Closable {
  onPublish(preset: { name: string; description: string }): Promise<unknown>;
}

export function PublishDialog({ onPublish, onClose }: PublishProps) {
  const t = useStrings();
  const [name, setName] = useState("");
  const [description, setDescription] = useState("");
  return (
    <FormDialog
      title={t.publish}
      submitLabel={t.submit}
      incomplete={!name.trim()}
      onSubmit={() => onPublish({ name, description })}
      onClose={onClose}
    >
      <Field label={t.name}>
        <Input value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <Field label={t.description}>
        <Textarea value={description} onChange={(event) => setDescription(event.target.value)} />
      </Field>
      <p className="muted small">{t.publishText}</p>
    </FormDialog>
  );
}
