import { useState } from "react";
import { defineStrings } from "../lib/i18n";
import type { Closable } from "../shell/dialogs";
import { Field, FormDialog, Input } from "../ui";
import { useSession } from "./session";

const USUAL_TURNS = 6;
const MOST_TURNS = 50;

const useStrings = defineStrings({
  title: ["Let them talk on", "让大家继续聊"],
  start: ["Start", "开始"],
  turns: ["Turns", "发言次数"],
  turnsHint: [
    `How many replies in all, up to ${MOST_TURNS}. You can stop them at any time.`,
    `总共最多 ${MOST_TURNS} 次，可以随时停止。`,
  ],
  topic: ["Topic", "话题"],
  topicHint: ["Leave it empty to carry on from where they are.", "留空则接着刚才的话题聊。"],
  // The unit is spelled out, or a topic that begins like one would lose its first word.
  command: [(n: number) => `/talk ${n} turn${n === 1 ? "" : "s"}`, (n: number) => `/talk ${n} 次`],
});

export default function TalkDialog({ onClose }: Closable) {
  const t = useStrings();
  const session = useSession();
  const [turns, setTurns] = useState(String(USUAL_TURNS));
  const [topic, setTopic] = useState("");
  const text = [t.command(Number(turns)), topic.trim()].filter(Boolean).join(": ");
  return (
    <FormDialog
      title={t.title}
      submitLabel={t.start}
      onSubmit={() => session.send({ text })}
      onClose={onClose}
    >
      <Field label={t.topic} hint={t.topicHint}>
        <Input value={topic} onChange={(event) => setTopic(event.target.value)} />
      </Field>
      <Field label={t.turns} hint={t.turnsHint}>
        <Input
          type="number"
          required
          min={1}
          max={MOST_TURNS}
          value={turns}
          onChange={(event) => setTurns(event.target.value)}
        />
      </Field>
    </FormDialog>
  );
}
