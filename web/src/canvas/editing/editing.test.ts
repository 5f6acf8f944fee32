import type { Command } from "prosemirror-state";
import { expect, test } from "vitest";
import type { ElementOf, Paragraph } from "../model";
import { movedBefore } from "./changes";
import { bent, Magnet, resized, travel } from "./geometry";
import { chartData, chartGrid, numberIn, overlaid, pastedCells } from "./grid";
import {
  formatAt,
  indent,
  paragraphsOf,
  stateOf,
  toggleBullet,
  toggleStyle,
  toParagraphs,
} from "./prose";

const box = { x: 100, y: 100, width: 200, height: 100 };

test("a dragged box snaps to the nearest line within reach, and stays in sight", () => {
  const magnet = new Magnet([{ x: 640, y: 0, width: 50, height: 10 }], 6);
  expect(travel(box, { x: 337, y: 30 }, magnet)).toEqual({ x: 340, y: 30 });
  expect(magnet.guides).toEqual({ x: 640 });
  expect(travel(box, { x: 5000, y: -5000 })).toEqual({ x: 884, y: -184 });
});

test("resizing holds the opposite edge, never turns inside out, and can keep proportions", () => {
  const corner = { x: -1, y: -1 };
  const squeezed = resized(box, corner, { x: 900, y: -20 }, new Magnet([], 0));
  expect(squeezed).toEqual({ x: 288, y: 80, width: 12, height: 120 });
  expect(resized(box, corner, { x: 100, y: 0 })).toEqual({
    x: 200,
    y: 150,
    width: 100,
    height: 50,
  });
});

test("a line whose end is dragged past its start flips", () => {
  const line = { ...box, flipX: false, flipY: false } as ElementOf<"line">;
  const place = bent(line, "end", { x: -250, y: 0 }, new Magnet([], 0));
  expect(place).toEqual({ x: 50, y: 100, width: 50, height: 100, flipX: true, flipY: false });
});

test("a move whose landmark has been deleted changes nothing", () => {
  const items = [{ id: "a" }, { id: "b" }];
  expect(movedBefore(items, ["a"])).toEqual([{ id: "b" }, { id: "a" }]);
  expect(movedBefore(items, ["a"], "gone")).toBe(items);
});

test("cells pasted from a spreadsheet grow the grid and become a chart", () => {
  const grid = chartGrid({ labels: ["a"], series: [{ name: "s", values: [1] }] });
  expect(chartData(overlaid(grid, pastedCells("2\t1,000\r\n-3\t１２\r\n"), 1, 1))).toEqual({
    labels: ["a", ""],
    series: [
      { name: "s", values: [2, -3] },
      { name: "", values: [1000, 12] },
    ],
  });
  expect(["1,5", "ten", "Infinity"].map(numberIn)).toEqual([Number.NaN, Number.NaN, Number.NaN]);
});

function after(paragraphs: Paragraph[], ...commands: Command[]) {
  let state = stateOf(paragraphs);
  for (const command of commands)
    command(state, (change) => {
      state = state.apply(change);
    });
  return state;
}

test("rich text comes back from the editor as it went in", () => {
  const plain = { bold: false, italic: false, underline: false, color: null, math: false };
  const runs = [
    { ...plain, text: "a  <b>", bold: true, color: "accent" },
    { ...plain, text: "\n" },
    { ...plain, text: "x^2", math: true },
  ];
  const paragraphs: Paragraph[] = [
    { runs, bullet: "number", level: 2 },
    { runs: [], bullet: "none", level: 0 },
  ];
  expect(toParagraphs(after(paragraphs).doc)).toEqual(paragraphs);
});

test("formats toggle over a whole text, and indents stop at the margin", () => {
  const commands = [toggleStyle("bold"), toggleStyle("italic"), toggleStyle("italic")];
  const state = after(paragraphsOf("a\nb"), ...commands, toggleBullet("dot"), indent(-1));
  expect(formatAt(state)).toMatchObject({ bold: true, italic: false, bullet: "dot" });
  expect(toParagraphs(state.doc).map(({ level }) => level)).toEqual([0, 0]);
});
