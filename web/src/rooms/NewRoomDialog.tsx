import { useState } from "react";
import { type Universe, UniversePicker, useUniverseWarnings } from "../cast/UniversePicker";
import type { Closable } from "../shell/dialogs";
import { Field, FormDialog, Input, useCommonStrings } from "../ui";
import { createRoom } from "./list";
import { useStrings } from "./strings";

export default function NewRoomDialog({ onClose }: Closable) {
  const t = useStrings();
  const [name, setName] = useState("");
  const [universe, setUniverse] = useState<Universe>();
  const warn = useUniverseWarnings();
  const create = () =>
    createRoom({
      name: name.trim() || (universe ? null : t.untitled),
      universe: universe?.text,
    }).then(warn);
  return (
    <FormDialog title={t.newRoom} submitLabel={t.create} onSubmit={create} onClose={onClose}>
      <Field label={useCommonStrings().name}>
        <Input
          value={name}
          placeholder={universe ? "" : t.untitled}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <div className="stack tight">
        <p className="muted">{t.defaultCast}</p>
        <UniversePicker value={universe} onChange={setUniverse} />
      </div>
    </FormDialog>
  );
}
