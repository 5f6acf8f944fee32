import { expect, test } from "vitest";
import { curveOf } from "./evaluate";
import { clamp, covering, type Range, strokes, ticks, viewOf, written } from "./tracing";

const WIDE: Range = [-10, 10];

const at = (x: number, ...steps: (string | number)[]) =>
  curveOf({ steps, variable: "x", latex: "", parameters: {} }, { a: 3 })(x);

test("steps are evaluated as in school", () => {
  expect(at(2, "$a", "$x", 2, "^", "*", 1, "-")).toBe(11);
  expect(at(-8, "$x", 1, 3, "/", "^")).toBeCloseTo(-2);
  expect(at(-8, "$x", 2, 3, "/", "^")).toBeCloseTo(4);
  expect(at(-4, "$x", 0.5, "^")).toBeNaN();
  expect(at(-1, "$x", 3, "%")).toBe(2);
  expect(at(100, "$x", "log", "neg", "abs", "$a", "min")).toBe(2);
});

test.each<[string, (x: number) => number, number]>([
  ["a steep but unbroken curve", (x) => Math.atan(1e4 * x), 1],
  ["a pole on a sample", (x) => 1 / x, 2],
  ["a pole between samples", (x) => 1 / (x - 1.234), 2],
  ["tan", Math.tan, 7],
  ["steps", (x) => Math.floor(x / 4), 6],
  ["a gap", (x) => Math.sqrt(x * x - 4), 2],
  ["no value at all", () => Number.NaN, 0],
])("%s is drawn in the right number of strokes", (_, curve, count) => {
  expect(strokes(curve, WIDE, viewOf(curve, [], WIDE))).toHaveLength(count);
});

test("a curve runs right to the edge of its domain", () => {
  const [arc = []] = strokes((x) => Math.sqrt(2 - x * x), WIDE, [-1, 2]);
  expect(arc[0]?.[0]).toBeCloseTo(-Math.SQRT2, 6);
  expect(arc.at(-1)?.[1]).toBeCloseTo(0, 4);
});

test("the view keeps a narrow peak, but not the spike of a pole", () => {
  expect(viewOf((x) => Math.exp(-50 * x * x), [], WIDE)[1]).toBeGreaterThan(1);
  expect(viewOf((x) => 1 / (x - 1.234), [], WIDE)[1]).toBeLessThan(5);
  expect(viewOf((x) => 1 / (x * x), [], WIDE)[1]).toBeLessThan(25);
});

test("the view leaves room for sliders, without flattening the curve", () => {
  const [, top] = viewOf(Math.sin, [(x) => 1000 * Math.sin(x)], WIDE);
  expect(clamp(top, [2, 4])).toBe(top);
  expect(viewOf(() => 0, [(x) => x], WIDE)[1]).toBeGreaterThan(10);
  expect(viewOf(() => 7, [], WIDE)[1]).toBeGreaterThan(7);
});

test("the view grows only for a curve that has left it", () => {
  expect(covering([-2, 2], Math.sin, WIDE)).toEqual([-2, 2]);
  expect(covering([-2, 2], Math.abs, WIDE)).toEqual([-2, 11]);
});

test("ticks are round numbers", () => {
  expect(ticks([-0.25, 0.35], 6).map((tick) => written(tick))).toEqual([
    "−0.2",
    "−0.1",
    "0",
    "0.1",
    "0.2",
    "0.3",
  ]);
  expect(ticks([0, 3e8], 3).map((tick) => written(tick))).toEqual(["0", "1e8", "2e8", "3e8"]);
});
