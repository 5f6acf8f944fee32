import { useState } from "react";
import { createEmptyRoom } from "../agents/emptyRoom";
import { type Universe, UniversePicker, useUniverseWarnings } from "../cast/UniversePicker";
import type { Closable } from "../shell/dialogs";
import { navigate } from "../shell/router";
import { Field, FormDialog, Input, Switch, useCommonStrings } from "../ui";
import { createRoom } from "./list";
import { useStrings } from "./strings";

export default function NewRoomDialog({ onClose }: Closable) {
  const t = useStrings();
  const [name, setName] = useState("");
  const [universe, setUniverse] = useState<Universe>();
  const [empty, setEmpty] = useState(false);
  const warn = useUniverseWarnings();
  const createEmpty = async () =>
    navigate(`/rooms/${await createEmptyRoom(name.trim() || t.untitled)}`);
  const create = () =>
    createRoom({
      name: name.trim() || (universe ? null : t.untitled),
      universe: universe?.text,
    }).then(warn);
  return (
    <FormDialog
      title={t.newRoom}
      submitLabel={t.create}
      onSubmit={empty ? createEmpty : create}
      onClose={onClose}
    >
      <Field label={useCommonStrings().name}>
        <Input
          value={name}
          placeholder={universe && !empty ? "" : t.untitled}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <Switch label={t.emptyCast} hint={t.emptyCastHint} checked={empty} onChange={setEmpty} />
      {!empty && (
        <div className="stack tight">
          <p className="muted">{t.defaultCast}</p>
          <UniversePicker value={universe} onChange={setUniverse} />
        </div>
      )}
    </FormDialog>
  );
}
