import type { Board } from "../whiteboard/board";

const BOARDS_KEPT = 20;

/** Whether one board shows all that the other does. */
export function covers(whole: Board, part: Board) {
  const drawn = new Set(whole.drawings.map((drawing) => JSON.stringify(drawing)));
  return part.drawings.every((drawing) => drawn.has(JSON.stringify(drawing)));
}

/** The earlier boards, oldest first, with one that is being wiped. Of each only the fullest stays. */
export function withWiped(earlier: Board[], wiped: Board): Board[] {
  if (!wiped.drawings.length || earlier.some((board) => covers(board, wiped))) return earlier;
  return [...earlier.filter((board) => !covers(wiped, board)), wiped].slice(-BOARDS_KEPT);
}
