import { request } from "../api/client";
import type { Artifact } from "../api/types";
import { useSession } from "../chat/session";
import type { Closable } from "../shell/dialogs";
import { FormDialog } from "../ui";
import { useOrderStrings } from "./orderStrings";

/** Puts a lesson that was exported as a ZIP on the stage. */
export function ImportDialog({ file, onClose }: Closable & { file: File }) {
  const t = useOrderStrings();
  const session = useSession();
  async function send() {
    const address = `/api/rooms/${session.path.room_id}/imports`;
    const response = await request(address, { method: "POST", body: file });
    const { id }: Artifact = await response.json();
    session.select(id);
    session.stageOpen.set(true);
  }
  return (
    <FormDialog title={t.importTitle} submitLabel={t.import} onSubmit={send} onClose={onClose}>
      <p className="muted">{t.importText(file.name)}</p>
    </FormDialog>
  );
}
