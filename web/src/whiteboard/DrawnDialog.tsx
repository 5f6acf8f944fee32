import { useMemo } from "react";
import type { Message } from "../api/types";
import type { Closable } from "../shell/dialogs";
import { Dialog } from "../ui";
import { act, actionOf, type Board, type BoardAction, EMPTY_BOARD } from "./board";
import { useStrings } from "./strings";
import { Whiteboard } from "./Whiteboard";

/** What one reply drew, on a board of its own. */
export default function DrawnDialog({ message, onClose }: Closable & { message: Message }) {
  const t = useStrings();
  const boards = useMemo(() => boardsOf(message), [message]);
  return (
    <Dialog size="wide" title={t.drawnBy(message.author)} onClose={onClose}>
      <div className="board-drawn">
        <Whiteboard board={boards.at(-1) ?? EMPTY_BOARD} earlier={boards.slice(0, -1)} />
      </div>
    </Dialog>
  );
}

/** The board as it was before each clearing, and at the end. */
function boardsOf({ actions }: Message) {
  const boards: Board[] = [];
  let board = EMPTY_BOARD;
  for (const action of actions.map(actionOf)) {
    if (action.type === "wb_clear") boards.push(board);
    if (action.type.startsWith("wb_")) board = act(board, action as BoardAction);
  }
  return [...boards, board].filter(({ drawings }) => drawings.length > 0);
}
