import { Globe, Trash2 } from "lucide-react";
import { type FormEvent, useCallback, useState } from "react";
import { api } from "../api/client";
import type { Persona, Schemas } from "../api/types";
import { useRights, useRoom, useSession } from "../chat/session";
import { useAction, useLoad } from "../lib/async";
import { Badge, Button, ErrorNotice, IconButton, Input, Select, useCommonStrings } from "../ui";
import { AgentAvatar } from "./AgentAvatar";
import { useStrings } from "./strings";

/** Makes a change, then reads the notes again. */
type Change = (action: () => Promise<unknown>) => void;

export function Notes() {
  const t = useStrings();
  const { path } = useSession();
  const cast = useRoom((state) => state.room.cast);
  const { steer } = useRights();
  const list = useLoad(useCallback(() => api.get("/api/rooms/{room_id}/notes", { path }), [path]));
  const { error, run } = useAction();
  const change: Change = (action) => run(() => action().then(list.reload));
  const notes = list.data;
  return (
    <>
      <p className="muted">{t.notesText}</p>
      {steer && cast.length > 0 && <NewNote cast={cast} change={change} />}
      <ErrorNotice error={error ?? list.error} />
      {notes?.length === 0 && <p className="muted">{t.noNotes}</p>}
      <ul className="stack tight">
        {cast.flatMap((agent) =>
          notes
            ?.filter((note) => note.agentId === agent.id)
            .map((note) => <NoteCard key={note.id} agent={agent} note={note} change={change} />),
        )}
      </ul>
    </>
  );
}

function NewNote({ cast, change }: { cast: Persona[]; change: Change }) {
  const t = useStrings();
  const { path } = useSession();
  const [agentId, setAgentId] = useState(cast[0]?.id ?? "");
  const [text, setText] = useState("");
  const add = (event: FormEvent) => {
    event.preventDefault();
    change(() =>
      api
        .post("/api/rooms/{room_id}/notes", { path, body: { agentId, text } })
        .then(() => setText("")),
    );
  };
  return (
    <form className="row cast-new-note" onSubmit={add}>
      <Select
        aria-label={t.agent}
        value={agentId}
        onChange={(event) => setAgentId(event.target.value)}
      >
        {cast.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </Select>
      <Input
        aria-label={t.newNote}
        placeholder={t.newNote}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <Button type="submit" disabled={!text.trim()}>
        {useCommonStrings().add}
      </Button>
    </form>
  );
}

function NoteCard({
  agent,
  note,
  change,
}: {
  agent: Persona;
  note: Schemas["Note"];
  change: Change;
}) {
  const t = useStrings();
  const { manage, steer } = useRights();
  const path = { ...useSession().path, note_id: note.id };
  const share = () =>
    api.patch("/api/rooms/{room_id}/notes/{note_id}", {
      path,
      body: { everywhere: !note.everywhere },
    });
  const forget = () => api.delete("/api/rooms/{room_id}/notes/{note_id}", { path });
  return (
    <li className="card row cast-note">
      <AgentAvatar agent={agent} />
      <div className="grow">
        <p className="muted small row">
          {agent.name}
          {note.everywhere && <Badge tone="success">{t.inEveryRoom}</Badge>}
        </p>
        <p>{note.text}</p>
      </div>
      {manage && (
        <IconButton
          size="small"
          icon={Globe}
          label={t.everywhere}
          aria-pressed={note.everywhere}
          onClick={() => change(share)}
        />
      )}
      {(note.everywhere ? manage : steer) && (
        <IconButton size="small" icon={Trash2} label={t.forget} onClick={() => change(forget)} />
      )}
    </li>
  );
}
