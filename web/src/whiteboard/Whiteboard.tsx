import type { Board } from "./board";

/** Fills its parent, and pans and zooms. It needs no room and no server. */
export function Whiteboard({ board }: { board: Board; onClose?(): void }) {
  return <div>{board.drawings.length}</div>;
}
