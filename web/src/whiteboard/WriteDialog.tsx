import { useState } from "react";
import { useSession } from "../chat/session";
import type { Closable } from "../shell/dialogs";
import { Field, FormDialog, Input, Tabs, Tex, Textarea } from "../ui";
import { useStrings } from "./strings";

const KINDS = ["text", "formula", "code"] as const;

export default function WriteDialog({ onClose }: Closable) {
  const t = useStrings();
  const { draw } = useSession();
  const [kind, setKind] = useState<(typeof KINDS)[number]>("text");
  const [text, setText] = useState("");
  const [language, setLanguage] = useState("python");
  const add = {
    text: () => draw("wb_draw_text", { content: text }),
    formula: () => draw("wb_draw_latex", { latex: text }),
    code: () => draw("wb_draw_code", { code: text, language }),
  };
  const tabs = KINDS.map((id) => ({ id, label: t[id] }));
  return (
    <FormDialog title={t.write} submitLabel={t.add} onSubmit={add[kind]} onClose={onClose}>
      <Tabs label={t.kind} tabs={tabs} value={kind} onChange={setKind} />
      <Field label={t[kind]} hint={kind === "text" && t.textHint}>
        <Textarea
          required
          rows={4}
          value={text}
          placeholder={kind === "formula" ? "v = \\frac{s}{t}" : undefined}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      {kind === "formula" && text && <Tex tex={text} display />}
      {kind === "code" && (
        <Field label={t.language}>
          <Input value={language} onChange={(event) => setLanguage(event.target.value)} />
        </Field>
      )}
    </FormDialog>
  );
}
