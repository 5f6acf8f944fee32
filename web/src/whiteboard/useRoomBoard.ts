import { useRights, useRoom, useSession } from "../chat/session";
import { toast } from "../ui";

/** The room's whiteboard. Those who steer open and close it for all, and others for themselves. */
export function useRoomBoard() {
  const session = useSession();
  const board = useRoom((state) => state.board);
  const shown = useRoom((state) => state.boardShown ?? state.board.open);
  const archived = useRoom((state) => state.room.archived);
  const forAll = useRights().steer && !archived;
  const toggle = () => {
    const open = !shown;
    session.showBoard(open);
    if (forAll && board.open !== open)
      session.draw(open ? "wb_open" : "wb_close").catch(toast.error);
  };
  return { board, shown, toggle };
}
