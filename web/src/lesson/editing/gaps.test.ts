import { expect, test } from "vitest";
import type { Question } from "../model";
import { gapIn, hasGaps } from "./gaps";

const YES = { id: "a", text: "Yes" };
const WHOLE: Question = {
  id: "q",
  type: "single",
  question: "Is it green?",
  options: [YES, { id: "b", text: "No" }],
  answer: ["a"],
  explanation: "",
  rubric: "",
  points: 1,
};

test.each<[Partial<Question>, string | undefined]>([
  [{}, undefined],
  [{ question: " " }, "noQuestion"],
  [{ options: [YES] }, "blankOption"],
  [{ options: [YES, { id: "b", text: "" }] }, "blankOption"],
  [{ answer: ["gone"] }, "noKey"],
  [{ type: "short_answer", options: [], answer: [""] }, "noMarking"],
  [{ type: "short_answer", options: [], answer: [], rubric: "Names light." }, undefined],
])("a question with %j lacks %s", (fields, gap) => {
  expect(gapIn({ ...WHOLE, ...fields })).toBe(gap);
  expect(hasGaps([WHOLE, { ...WHOLE, ...fields }])).toBe(gap !== undefined);
});

test("a quiz without questions is unfinished", () => {
  expect(hasGaps([])).toBe(true);
});
