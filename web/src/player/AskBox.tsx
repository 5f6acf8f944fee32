import { ArrowUp } from "lucide-react";
import { type FormEvent, type Ref, useEffect, useState } from "react";
import { IconButton, Input } from "../ui";
import { usePlayer } from "./context";
import { useStrings } from "./strings";

/** Puts a question to the cast. The lesson waits while it is being typed. */
export function AskBox({ ref }: { ref: Ref<HTMLInputElement> }) {
  const t = useStrings();
  const { playback, talk, following } = usePlayer();
  const [text, setText] = useState("");
  const typing = text !== "" && Boolean(talk?.ask) && !following;
  useEffect(() => playback.hold(typing), [playback, typing]);
  if (!talk?.ask) return null;

  const submit = async (event: FormEvent) => {
    event.preventDefault();
    if (!text.trim()) return;
    const asked = playback.ask(text.trim());
    setText("");
    if (!(await asked)) setText((typed) => typed || text);
  };
  return (
    <form className="player-ask" onSubmit={submit}>
      <Input
        ref={ref}
        aria-label={t.ask}
        placeholder={t.askHint}
        enterKeyHint="send"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={({ key, nativeEvent, currentTarget }) => {
          if (key !== "Escape" || nativeEvent.isComposing) return;
          setText("");
          currentTarget.blur();
        }}
      />
      <IconButton
        type="submit"
        size="small"
        variant={text.trim() ? "primary" : "ghost"}
        icon={ArrowUp}
        label={t.send}
        disabled={!text.trim()}
      />
    </form>
  );
}
