import { expect, test } from "vitest";
import { act, actionOf, type BoardAction, EMPTY_BOARD, nameOf } from "./board";
import { fitting, zoomed } from "./geometry";
import { piecesOf } from "./prose";

const after = (...actions: [name: string, params?: object][]) =>
  actions
    .map(([actionName, params = {}], at) => actionOf({ actionId: `a${at}`, actionName, params }))
    .reduce((board, action) => act(board, action as BoardAction), EMPTY_BOARD);

test("drawing opens the board, and a name is drawn once", () => {
  const board = after(
    ["wb_draw_text", { elementId: "t", content: "old" }],
    ["wb_draw_shape"],
    ["wb_draw_line"],
    ["wb_close"],
    ["wb_draw_text", { elementId: "t", content: "new" }],
    ["wb_delete", { elementId: "a2" }],
  );
  expect(board.open).toBe(true);
  expect(board.drawings.map(nameOf)).toEqual(["a1", "t"]);
  expect(after(["wb_draw_shape"], ["wb_clear"], ["wb_close"])).toEqual(EMPTY_BOARD);
});

test("lines of code keep their ids, as on the server", () => {
  const edit = (operation: string, params: object): [string, object] => [
    "wb_edit_code",
    { elementId: "a0", operation, ...params },
  ];
  const { drawings } = after(
    ["wb_draw_code", { code: "a\nb\nc" }],
    edit("insert_after", { content: "x\ny", lineId: "L1" }),
    edit("delete_lines", { lineIds: ["L5", "L3"] }),
    edit("replace_lines", { content: "B\nC", lineIds: ["L2"] }),
    edit("insert_before", { content: "top", lineId: "L1" }),
    edit("delete_lines", { lineId: "L99" }),
  );
  expect(drawings).toMatchObject([
    { code: "top\na\nx\nB\nC", lineIds: ["L7", "L1", "L4", "L2", "L6"] },
  ]);
});

test.each([
  ["v=\\frac{s}{t}", ["v=\\frac{s}{t}"]],
  ["E = m \\cdot c^2", ["E = m \\cdot c^2"]],
  ["Speed is v=\\frac{s}{t} here", ["v=\\frac{s}{t}"]],
  ["速度v=\\frac{s}{t}", ["v=\\frac{s}{t}"]],
  ["$a$, \\(b\\) and $$c$$", ["a", "b", "c"]],
  ["costs $5 or $6", []],
])("the formulas of %s", (line, formulas) => {
  expect(piecesOf(line).flatMap(({ text, math }) => (math ? text : []))).toEqual(formulas);
});

test("the view takes in a drawing that is off the board, and zooms about a point", () => {
  const { drawings } = after(["wb_draw_shape", { x: -500, y: 0, width: 2000, height: 100 }]);
  const view = fitting(drawings, { width: 400, height: 300 });
  expect(view.x - 500 * view.scale).toBeGreaterThan(0);
  expect(view.x + 1500 * view.scale).toBeLessThan(400);
  expect(zoomed({ x: 0, y: 0, scale: 1 }, 2, { x: 9, y: 5 })).toEqual({ x: -9, y: -5, scale: 2 });
});
