import {
  type ClipboardEvent,
  type KeyboardEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import { isComposing, movedIndex } from "../lib/keys";
import { touch } from "../shell/layout";
import { Options } from "../ui/Options";
import { complete } from "./completion";
import { useStrings } from "./strings";
import { type Suggestion, useSuggestions } from "./useSuggestions";

export const FIELD_ID = "message-field";

interface MessageFieldProps {
  text: string;
  onChange(text: string): void;
  onEnter(event: KeyboardEvent): void;
  /** Takes the files that are pasted. */
  onFiles?(files: File[]): void;
}

/** A text box that grows with its text, and completes mentions and commands. */
export function MessageField({ text, onChange, onEnter, onFiles }: MessageFieldProps) {
  const t = useStrings();
  const field = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const [caret, setCaret] = useState(0);
  const [moved, setMoved] = useState({ text, index: 0 });
  const [dismissed, setDismissed] = useState<string>();
  const suggestions = useSuggestions();
  const completion = dismissed === text ? undefined : complete(text.slice(0, caret), suggestions);
  const active = moved.text === text ? moved.index : 0;

  useLayoutEffect(() => {
    const element = field.current;
    if (!element) return;
    element.style.height = "";
    if (text) element.style.height = `${element.scrollHeight}px`;
    setCaret(element.selectionStart);
    setDismissed(undefined);
  }, [text]);

  function pick({ insert }: Suggestion) {
    const head = `${text.slice(0, completion?.start)}${insert} `;
    flushSync(() => onChange(head + text.slice(caret).replace(/^ /, "")));
    field.current?.setSelectionRange(head.length, head.length);
    setCaret(head.length);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent)) return;
    const choice = completion?.choices[active];
    const index = movedIndex(event.key, active, completion?.choices.length ?? 0);
    const enter = event.key === "Enter" && !event.shiftKey;
    // A command that is typed in full is ready to send.
    const completes =
      choice && (event.key === "Tab" || (enter && !(text[0] === "/" && choice.insert === text)));
    if (index !== undefined) setMoved({ text, index });
    else if (completes) pick(choice);
    else if (choice && event.key === "Escape") setDismissed(text);
    else if (enter) onEnter(event);
    else return;
    event.preventDefault();
  }

  function onPaste(event: ClipboardEvent) {
    const { files, types } = event.clipboardData;
    // Office programs put a picture of the copied text beside the text itself.
    const words = types.includes("text/plain") && types.includes("text/html");
    if (!onFiles || files.length === 0 || words) return;
    event.preventDefault();
    onFiles([...files]);
  }

  return (
    <>
      {completion && (
        <Options
          id={listId}
          label={t.suggestions}
          className="popover suggestions"
          options={completion.choices}
          active={active}
          onPick={pick}
        />
      )}
      <textarea
        id={FIELD_ID}
        ref={field}
        rows={1}
        dir="auto"
        // biome-ignore lint/a11y/noAutofocus: Writing is what a room is opened for.
        autoFocus={!touch.get()}
        enterKeyHint="send"
        aria-label={t.message}
        aria-autocomplete="list"
        aria-controls={completion && listId}
        aria-activedescendant={completion && `${listId}-${active}`}
        placeholder={t.placeholder}
        value={text}
        onChange={(event) => onChange(event.target.value)}
        onSelect={(event) => setCaret(event.currentTarget.selectionStart)}
        onFocus={() => setDismissed(undefined)}
        onBlur={() => setDismissed(text)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
    </>
  );
}
