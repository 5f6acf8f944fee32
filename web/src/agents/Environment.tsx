import { type FormEvent, useState } from "react";
import { api } from "../api/client";
import { useAction, useLoad } from "../lib/async";
import { Button, ErrorNotice, Field, Textarea, toast, useCommonStrings } from "../ui";
import { useStrings } from "./strings";

const load = () => api.get("/api/admin/agent-environment");

export function Environment() {
  const t = useStrings();
  const common = useCommonStrings();
  const saved = useLoad(load);
  const [text, setText] = useState<string>();
  const { busy, error, run } = useAction();
  const save = (names?: string[]) =>
    run(async () => {
      await api.put("/api/admin/agent-environment", { body: { names } });
      await saved.reload();
      setText(undefined);
      toast.success(t.environmentSaved);
    });
  const submit = (event: FormEvent) => {
    event.preventDefault();
    save(text?.split(/[\s,]+/).filter(Boolean));
  };
  return (
    <form className="stack" onSubmit={submit}>
      <p className="muted">{t.environmentText}</p>
      <Field label={t.inherited} hint={t.inheritedHint}>
        <Textarea
          rows={14}
          spellCheck={false}
          className="agents-names"
          disabled={!saved.data}
          value={text ?? saved.data?.names.join("\n") ?? ""}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
      <ErrorNotice error={error ?? saved.error} />
      <div className="row">
        <Button type="submit" variant="primary" busy={busy} disabled={text === undefined}>
          {common.save}
        </Button>
        <Button disabled={busy} onClick={() => save()}>
          {t.restore}
        </Button>
      </div>
    </form>
  );
}
