import { File, X } from "lucide-react";
import { useStore } from "../../lib/store";
import { IconButton, Spinner } from "../../ui";
import { compose } from "../Composer";
import { draftOf } from "../draft";
import { useSession } from "../session";
import { isPicture, size } from "./Files";
import { useStrings } from "./strings";
import { addressOf, uploadsOf } from "./uploads";

/** The files of the message that is being written. */
export default function Tray() {
  const t = useStrings();
  const roomId = useSession().path.room_id;
  const { files = [] } = useStore(draftOf(roomId));
  const uploads = useStore(uploadsOf(roomId));
  const remover = (name: string, remove: () => void) => (
    <IconButton size="small" icon={X} label={t.remove(name)} onClick={remove} />
  );
  return (
    <ul className="files files-tray">
      {files.map((file) => (
        <li key={file.id} className="files-chip">
          {isPicture(file) ? <img src={addressOf(roomId, file)} alt="" /> : <File />}
          <span className="truncate">{file.name}</span>
          <small>{size(file.size)}</small>
          {remover(file.name, () => compose(roomId, { files: files.filter((f) => f !== file) }))}
        </li>
      ))}
      {uploads.map(({ key, name, control }) => (
        <li key={key} className="files-chip" aria-busy>
          <Spinner />
          <span className="truncate">{name}</span>
          {remover(name, () => control.abort())}
        </li>
      ))}
    </ul>
  );
}
