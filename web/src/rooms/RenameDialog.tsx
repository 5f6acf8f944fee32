import { useState } from "react";
import { useRoom, useSession } from "../chat/session";
import type { Closable } from "../shell/dialogs";
import { Field, FormDialog, Input, useCommonStrings } from "../ui";
import { useStrings } from "./strings";

export default function RenameDialog({ onClose }: Closable) {
  const common = useCommonStrings();
  const session = useSession();
  const [name, setName] = useState(useRoom((state) => state.room.name));
  return (
    <FormDialog
      title={useStrings().rename}
      submitLabel={common.save}
      onSubmit={() => session.change({ name })}
      onClose={onClose}
    >
      <Field label={common.name}>
        <Input
          required
          value={name}
          onChange={(event) => setName(event.target.value)}
          onFocus={(event) => event.target.select()}
        />
      </Field>
    </FormDialog>
  );
}
