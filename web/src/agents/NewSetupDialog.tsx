import { useState } from "react";
import { useStore } from "../lib/store";
import { rooms } from "../rooms/list";
import type { Closable } from "../shell/dialogs";
import { Field, FormDialog, Select, toast, useCommonStrings } from "../ui";
import { onWire, toDraft } from "./draft";
import type { Family } from "./families";
import { likelyRoom } from "./likelyRoom";
import { addSetup, castSetup, type Kind, lastCastRoomId, lastFolder } from "./roster";
import { SetupFields } from "./SetupFields";
import { useStrings } from "./strings";

interface NewSetupDialogProps extends Closable {
  family: Family;
  roomId?: string;
  onAdded?(): void;
}

export function NewSetupDialog({ family, roomId, onAdded, onClose }: NewSetupDialogProps) {
  const t = useStrings();
  const open = useStore(rooms).filter(({ archived }) => !archived);
  const [kind, setKind] = useState(family.best);
  const [room, setRoom] = useState(roomId ?? likelyRoom(open, lastCastRoomId.get()));
  const [draft, setDraft] = useState(() =>
    toDraft({ name: family.title, folder: kind.required.includes("folder") ? lastFolder() : "" }),
  );
  const add = async () => {
    const folder = kind.fields.includes("folder") ? draft.folder : "";
    const setup = await addSetup({ ...onWire(draft), folder, type: kind.name });
    // It exists by now, so a second try at the form would add it twice.
    if (room) await castSetup(setup, room).catch(toast.error);
    onAdded?.();
  };
  const ways = family.kinds.length > 1 && (
    <Field label={t.connection} hint={kind.found ? undefined : kind.install}>
      <Select
        value={kind.name}
        onChange={({ target }) =>
          setKind(family.kinds.find(({ name }) => name === target.value) as Kind)
        }
      >
        {family.kinds.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </Select>
    </Field>
  );
  return (
    <FormDialog
      title={t.add(family.title)}
      submitLabel={useCommonStrings().add}
      onSubmit={add}
      onClose={onClose}
    >
      <SetupFields kind={kind} draft={draft} onChange={setDraft} folded={ways}>
        {!roomId && open.length > 0 && (
          <Field label={t.addToRoom}>
            <Select value={room} onChange={({ target }) => setRoom(target.value)}>
              <option value="">{t.later}</option>
              {open.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
          </Field>
        )}
      </SetupFields>
    </FormDialog>
  );
}
