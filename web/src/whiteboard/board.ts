import type { Action, ActionOf } from "../lesson/model";

export type BoardAction = Extract<Action, { type: `wb_${string}` }>;

/** Code on a board. `linesMade` counts deleted lines too, so that no id is used twice. */
export type Listing = ActionOf<"wb_draw_code"> & { lineIds: string[]; linesMade: number };

export type Drawing =
  Exclude<Extract<Action, { type: `wb_draw_${string}` }>, { type: "wb_draw_code" }> | Listing;

/** As `core/boards.py` has it. */
export interface Board {
  open: boolean;
  /** The actions that drew them, from the back to the front. */
  drawings: Drawing[];
}

export const EMPTY_BOARD: Board = { open: false, drawings: [] };

export const nameOf = (drawing: Pick<Drawing, "id" | "elementId">) =>
  drawing.elementId ?? drawing.id;

/** What an `action` event stands for. */
export const actionOf = (taken: { actionId: string; actionName: string; params: object }) =>
  ({ ...taken.params, id: taken.actionId, type: taken.actionName }) as Action;

/** The board after an action. Every action but `wb_close` opens it. */
export function act(board: Board, action: BoardAction): Board {
  return { open: action.type !== "wb_close", drawings: drawingsAfter(board.drawings, action) };
}

function drawingsAfter(drawings: Drawing[], action: BoardAction): Drawing[] {
  const without = (name: string) => drawings.filter((drawing) => nameOf(drawing) !== name);
  switch (action.type) {
    case "wb_open":
    case "wb_close":
      return drawings;
    case "wb_clear":
      return [];
    case "wb_delete":
      return without(action.elementId);
    case "wb_edit_code":
      return drawings.map((drawing) =>
        drawing.type === "wb_draw_code" && nameOf(drawing) === action.elementId
          ? edited(drawing, action)
          : drawing,
      );
    case "wb_draw_code": {
      const linesMade = action.code.split("\n").length;
      return [...without(nameOf(action)), { ...action, linesMade, lineIds: ids(0, linesMade) }];
    }
    default:
      return [...without(nameOf(action)), action];
  }
}

const ids = (made: number, count: number) =>
  Array.from({ length: count }, (_, index) => `L${made + index + 1}`);

function edited(listing: Listing, edit: ActionOf<"wb_edit_code">): Listing {
  const named = (id: string) => id === edit.lineId || Boolean(edit.lineIds?.includes(id));
  if (!listing.lineIds.some(named)) return listing;
  const texts = edit.operation === "delete_lines" ? [] : (edit.content ?? "").split("\n");
  const inserts = edit.operation.startsWith("insert");
  const reused = inserts ? [] : listing.lineIds.filter(named).slice(0, texts.length);
  const fresh = ids(listing.linesMade, texts.length - reused.length);
  const at =
    edit.operation === "insert_after"
      ? listing.lineIds.findLastIndex(named) + 1
      : listing.lineIds.findIndex(named);
  const spliced = (lines: string[], added: string[]) =>
    lines
      .filter((_, index) => inserts || !named(listing.lineIds[index] ?? ""))
      .toSpliced(at, 0, ...added);
  return {
    ...listing,
    code: spliced(listing.code.split("\n"), texts).join("\n"),
    lineIds: spliced(listing.lineIds, [...reused, ...fresh]),
    linesMade: listing.linesMade + fresh.length,
  };
}
