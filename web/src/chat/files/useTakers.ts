import { useDialog } from "../../shell/dialogs";
import { focusField } from "../Composer";
import { useSession } from "../session";
import { attach } from "./uploads";

/** The two things to do with files, where agents can take them. Render `dialog`. */
export function useTakers() {
  const roomId = useSession().path.room_id;
  const [dialog, open] = useDialog();
  return {
    dialog,
    build: (files: File[]) => open(import("../../stage/NewArtifactDialog"), { files }),
    attach(files: File[]) {
      attach(roomId, files);
      focusField();
    },
  };
}
