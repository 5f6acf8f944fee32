import { useState } from "react";
import { api } from "../api/client";
import { useSession } from "../chat/session";
import type { Closable } from "../shell/dialogs";
import { Field, FormDialog, Input, Textarea } from "../ui";
import { useStrings } from "./strings";

export default function NewDeckDialog({ onClose }: Closable) {
  const t = useStrings();
  const { path } = useSession();
  const [brief, setBrief] = useState("");
  const [parts, setParts] = useState("");
  const blank = !brief.trim();
  const create = () =>
    api.post("/api/rooms/{room_id}/artifacts", {
      path,
      body: { vertical: "slides", ...(!blank && { brief, parts: Number(parts) || null }) },
    });
  return (
    <FormDialog
      title={t.newDeck}
      submitLabel={blank ? t.blank : t.build}
      onSubmit={create}
      onClose={onClose}
    >
      <Field label={t.brief} hint={t.briefHint}>
        <Textarea
          rows={4}
          placeholder={t.briefExample}
          value={brief}
          onChange={(event) => setBrief(event.target.value)}
        />
      </Field>
      <Field label={t.slideCount}>
        <Input
          type="number"
          min={1}
          disabled={blank}
          placeholder={t.automatic}
          value={parts}
          onChange={(event) => setParts(event.target.value)}
        />
      </Field>
    </FormDialog>
  );
}
