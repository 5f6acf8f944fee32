import { DoorOpen, MessageSquare } from "lucide-react";
import { type KeyboardEvent, useCallback, useId, useState } from "react";
import { api } from "../api/client";
import { useLoad } from "../lib/async";
import { moment } from "../lib/format";
import { isComposing, movedIndex } from "../lib/keys";
import { useStore } from "../lib/store";
import { unmarked } from "../markdown/parse";
import type { Closable } from "../shell/dialogs";
import { navigate } from "../shell/router";
import { Dialog, ErrorNotice, Input } from "../ui";
import { Options } from "../ui/Options";
import { rooms } from "./list";
import { useStrings } from "./strings";

const MOST_ROOMS = 6;
const LEAD_CHARS = 24;

export default function SearchDialog({ onClose }: Closable) {
  const t = useStrings();
  const id = useId();
  const [typed, setTyped] = useState("");
  const [active, setActive] = useState(0);
  const q = typed.trim();
  const all = useStore(rooms);
  const { data, error } = useLoad(
    useCallback(
      async () => ({ q, hits: q ? await api.get("/api/search", { query: { q } }) : [] }),
      [q],
    ),
  );

  const results = [
    ...all
      .filter((room) => room.name.toLowerCase().includes(q.toLowerCase()))
      .slice(0, MOST_ROOMS)
      .map((room) => ({
        key: `/rooms/${room.id}`,
        content: (
          <>
            <DoorOpen />
            <span className="truncate">{room.name}</span>
          </>
        ),
      })),
    ...(data?.hits ?? []).map(({ roomId, roomName, message }) => ({
      key: `/rooms/${roomId}?message=${message.id}`,
      content: (
        <>
          <MessageSquare />
          <span className="grow">
            <Excerpt text={unmarked(message.text)} word={data?.q.split(/\s/)[0] ?? ""} />
            <small className="truncate">
              {[message.author, roomName, moment(message.createdAt)].filter(Boolean).join(" · ")}
            </small>
          </span>
        </>
      ),
    })),
  ];

  function go(result?: { key: string }) {
    if (!result) return;
    onClose();
    navigate(result.key);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent)) return;
    const index = movedIndex(event.key, active, results.length);
    if (index !== undefined) setActive(index);
    else if (event.key === "Enter") go(results[active]);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog title={t.search} size="wide" onClose={onClose}>
      <Input
        role="combobox"
        aria-expanded
        aria-label={t.search}
        aria-controls={id}
        aria-activedescendant={`${id}-${active}`}
        placeholder={t.searchHint}
        value={typed}
        onKeyDown={onKeyDown}
        onChange={(event) => {
          setTyped(event.target.value);
          setActive(0);
        }}
      />
      <div className="search-results">
        <ErrorNotice error={error} />
        <Options id={id} label={t.searchHint} options={results} active={active} onPick={go} />
        {results.length === 0 && data?.q === q && <p className="muted">{t.nothingFound}</p>}
      </div>
    </Dialog>
  );
}

function Excerpt({ text, word }: { text: string; word: string }) {
  const at = text.toLowerCase().indexOf(word.toLowerCase());
  const [start, end] = at < 0 ? [0, 0] : [at, at + word.length];
  return (
    <p className="truncate">
      {start > LEAD_CHARS && "…"}
      {text.slice(Math.max(0, start - LEAD_CHARS), start)}
      <mark>{text.slice(start, end)}</mark>
      {text.slice(end, end + 200)}
    </p>
  );
}
