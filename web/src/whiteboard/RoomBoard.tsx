import { Eraser, PenLine, UnfoldVertical } from "lucide-react";
import { useCallback, useState } from "react";
import { api } from "../api/client";
import { useRights, useRoom, useSession } from "../chat/session";
import { useLoad } from "../lib/async";
import { useDialog } from "../shell/dialogs";
import { toast } from "../ui";
import { useStrings } from "./strings";
import { useRoomBoard } from "./useRoomBoard";
import { Tool, Whiteboard } from "./Whiteboard";

/** The room's own whiteboard, above its conversation. */
export default function RoomBoard() {
  const t = useStrings();
  const session = useSession();
  const { path } = session;
  const { board, toggle } = useRoomBoard();
  const archived = useRoom((state) => state.room.archived);
  const writes = useRights().steer && !archived;
  const [tall, setTall] = useState(false);
  const [dialog, openDialog] = useDialog();
  const { number } = board;
  const { data: earlier } = useLoad(
    useCallback(
      async () => (number > 1 ? api.get("/api/rooms/{room_id}/whiteboard/history", { path }) : []),
      [path, number],
    ),
  );
  const restore = (index: number) =>
    api
      .post("/api/rooms/{room_id}/whiteboard/history/{number}/restore", {
        path: { ...path, number: earlier?.[index]?.number ?? 0 },
      })
      .catch(toast.error);
  const erase = (elementId: string) => session.draw("wb_delete", { elementId }).catch(toast.error);
  const tools = (
    <>
      {writes && (
        <Tool
          icon={PenLine}
          label={t.write}
          onClick={() => openDialog(import("./WriteDialog"), {})}
        />
      )}
      {writes && (
        <Tool
          icon={Eraser}
          label={t.clear}
          disabled={board.drawings.length === 0}
          onClick={() => session.draw("wb_clear").catch(toast.error)}
        />
      )}
      <Tool
        icon={UnfoldVertical}
        label={t.enlarge}
        aria-pressed={tall}
        onClick={() => setTall(!tall)}
      />
    </>
  );
  return (
    <div className="board-panel" data-tall={tall}>
      <Whiteboard
        board={board}
        earlier={earlier}
        tools={tools}
        onClose={toggle}
        {...(writes && { onRestore: restore, onDelete: erase })}
      />
      {dialog}
    </div>
  );
}
