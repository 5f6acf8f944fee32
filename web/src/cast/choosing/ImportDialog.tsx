import { useState } from "react";
import { api } from "../../api/client";
import { useSession } from "../../chat/session";
import type { Closable } from "../../shell/dialogs";
import { FormDialog, Switch } from "../../ui";
import { Chooser } from "./Chooser";
import { useChoice } from "./choice";
import { useStrings } from "./strings";

export default function ImportDialog({ onClose }: Closable) {
  const t = useStrings();
  const { path } = useSession();
  const choice = useChoice("example");
  const [keep, setKeep] = useState(false);
  const send = (universe: string) => {
    const order = { path, body: { universe } };
    const route = "/api/rooms/{room_id}/universe";
    return keep ? api.post(route, order) : api.put(route, order);
  };
  return (
    <FormDialog
      title={t.importTitle}
      size="wide"
      submitLabel={keep ? t.add : t.replace}
      incomplete={!choice.ready}
      onSubmit={() => choice.give(send)}
      onClose={onClose}
    >
      <Switch
        label={t.keep}
        hint={keep ? t.keepHint : t.replaceHint}
        checked={keep}
        onChange={setKeep}
      />
      <Chooser choice={choice} />
    </FormDialog>
  );
}
