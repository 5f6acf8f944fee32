import { MousePointer2, PenLine } from "lucide-react";
import type { Message } from "../api/types";
import { useDialog } from "../shell/dialogs";
import { Badge, Button } from "../ui";
import { useStrings } from "./strings";

/** What an agent did as it spoke. Its drawings can be seen again, whatever became of the board. */
export function Deeds({ message }: { message: Message }) {
  const t = useStrings();
  const [dialog, openDialog] = useDialog();
  const count = (prefix: string) =>
    message.actions.filter(({ actionName }) => actionName.startsWith(prefix)).length;
  const drawn = count("wb_draw");
  if (drawn === 0) {
    return (
      <Badge>
        {count("wb_") ? <PenLine /> : <MousePointer2 />}
        {count("wb_") ? t.usedBoard : t.pointed}
      </Badge>
    );
  }
  const show = () => openDialog(import("../whiteboard/DrawnDialog"), { message });
  return (
    <>
      <Button size="small" icon={PenLine} className="message-drawn" onClick={show}>
        {t.drew(drawn)}
      </Button>
      {dialog}
    </>
  );
}
