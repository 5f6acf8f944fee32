import { ArrowUp, AtSign, ChevronDown, ChevronUp, Square, SquareSlash, X } from "lucide-react";
import { flushSync } from "react-dom";
import type { Post } from "../api/types";
import { useMuted } from "../classroom/watch";
import { useAction } from "../lib/async";
import { useShortcut } from "../lib/keys";
import { useStore } from "../lib/store";
import { AttachButton } from "../sources/Attach";
import { Button, ErrorNotice, IconButton, Menu, Notice, toast } from "../ui";
import { type Draft, draftOf, sendDraft } from "./draft";
import { FIELD_ID, MessageField } from "./MessageField";
import { useRights, useRoom, useSession } from "./session";
import { useStrings } from "./strings";

const MODES = ["sequential", "brainstorm", "debate", "directed"] as const;

const focusField = () => document.getElementById(FIELD_ID)?.focus();

/** Changes a room's draft and puts the caret in it. */
export function compose(roomId: string, change: Partial<Draft>) {
  const draft = draftOf(roomId);
  flushSync(() => draft.set({ ...draft.get(), ...change }));
  focusField();
}

export function Composer() {
  const t = useStrings();
  const session = useSession();
  const roomId = session.path.room_id;
  const draft = draftOf(roomId);
  const { text, quoted } = useStore(draft);
  const { build, steer } = useRights();
  const muted = useMuted();
  const steering = useRoom((state) => state.running !== null) && steer;
  const revising = useRoom((state) => state.artifacts.some((each) => each.revising)) && steer;
  const { error, run } = useAction();
  const blank = !text.trim();

  const send = (priority: Post["priority"]) => {
    if (blank) return;
    run(() => sendDraft(draft, (post) => session.send({ ...post, priority })));
    focusField();
  };

  if (muted) return <Notice>{muted}</Notice>;
  return (
    <>
      <ErrorNotice error={error} />
      <div className="composer">
        {quoted && (
          <div className="row composer-quote">
            <p className="quote grow truncate">
              <strong>{t.replyingTo(quoted.author)}</strong> {quoted.text}
            </p>
            <IconButton
              size="small"
              icon={X}
              label={t.dropQuote}
              onClick={() => compose(roomId, { quoted: undefined })}
            />
          </div>
        )}
        <MessageField
          text={text}
          onChange={(changed) => draft.set({ ...draft.get(), text: changed })}
          onEnter={(event) => send(steering && (event.ctrlKey || event.metaKey) ? "now" : "next")}
        />
        <div className="row composer-tools">
          {build && <AttachButton />}
          <IconButton
            size="small"
            icon={AtSign}
            label={t.mention}
            onClick={() => compose(roomId, { text: text.replace(/(\S)$/, "$1 ").concat("@") })}
          />
          <IconButton
            size="small"
            icon={SquareSlash}
            label={t.commands}
            disabled={!blank}
            onClick={() => compose(roomId, { text: "/" })}
          />
          {steer && <ModeMenu />}
          <span className="grow" />
          {steering && !blank && (
            <Menu
              trigger={(props) => (
                <IconButton size="small" icon={ChevronUp} label={t.sendOptions} {...props} />
              )}
              items={[
                { label: t.sendNow, description: "Ctrl+Enter", onSelect: () => send("now") },
                { label: t.sendNext, description: "Enter", onSelect: () => send("next") },
                { label: t.sendLater, onSelect: () => send("later") },
              ]}
            />
          )}
          {(steering || revising) && <StopButton />}
          <IconButton
            variant="primary"
            icon={ArrowUp}
            label={t.send}
            disabled={blank}
            onClick={() => send("next")}
          />
        </div>
      </div>
    </>
  );
}

function StopButton() {
  const t = useStrings();
  const session = useSession();
  const stop = () => session.stop().catch(toast.error);
  // On the stage, Esc belongs to the editor.
  useShortcut(
    ({ key }) => key === "Escape" && !document.querySelector(".stage:focus-within") && stop(),
  );
  return (
    <IconButton
      variant="secondary"
      className="composer-stop"
      icon={Square}
      label={t.stop}
      shortcut="Esc"
      onClick={stop}
    />
  );
}

function ModeMenu() {
  const t = useStrings();
  const session = useSession();
  const current = useRoom((state) => state.room.mode);
  return (
    <Menu
      trigger={(props) => (
        <Button variant="ghost" size="small" aria-label={`${t.mode}: ${t[current]}`} {...props}>
          {t[current]}
          <ChevronDown />
        </Button>
      )}
      items={MODES.map((mode) => ({
        label: t[mode],
        description: t[`${mode}Text`],
        checked: mode === current,
        onSelect: () => session.change({ mode }).catch(toast.error),
      }))}
    />
  );
}
