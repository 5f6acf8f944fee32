import { expect, test } from "vitest";
import { slideAfterKey, stepOfGesture } from "./navigation";

test("keys turn slides and stop at either end", () => {
  const keys = [" ", "PageUp", "Home", "End", "x"];
  expect(keys.map((key) => slideAfterKey(key, 2, 3))).toEqual([2, 1, 0, 2, undefined]);
  expect(slideAfterKey("ArrowLeft", 0, 3)).toBe(0);
});

test.each([
  ["a tap", 600, 600, 0, 1],
  ["a tap on the left", 100, 102, 0, -1],
  ["a swipe to the left", 200, 100, 10, 1],
  ["a swipe to the right", 600, 700, 10, -1],
  ["a scroll", 600, 650, 200, 0],
])("%s", (_, from, to, down, step) => {
  const turned = stepOfGesture({ clientX: from, clientY: 0 }, { clientX: to, clientY: down }, 1000);
  expect(turned).toBe(step);
});
