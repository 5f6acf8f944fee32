import type { Action } from "../lesson/model";

export type BoardAction = Extract<Action, { type: `wb_${string}` }>;

export interface Board {
  open: boolean;
  drawings: unknown[];
}

export const EMPTY_BOARD: Board = { open: false, drawings: [] };

/** The board after an action. Every action but `wb_close` opens it. */
export function act(board: Board, action: BoardAction): Board {
  return { ...board, open: action.type !== "wb_close" };
}
