import { expect, test } from "vitest";
import type { Question } from "../../data/model";
import { field } from "../../data/testing";
import { shown } from "./showing";

const ids = (questions: Question[], values: Record<string, unknown>) =>
  shown(questions, values)
    .map(({ id }) => id)
    .join("");
const ifTicked = (id: string) => ({ showIf: { field: id, op: "eq", value: true } as const });

test("hiding a question hides what its answer had revealed", () => {
  const chain = [
    field("a", "boolean"),
    field("b", "boolean", ifTicked("a")),
    field("c", "text", ifTicked("b")),
  ];
  expect(ids(chain, { a: true, b: true })).toBe("abc");
  expect(ids(chain, { a: false, b: true })).toBe("a");
});

test("a hidden section takes its questions with it, up to the next", () => {
  const first = [
    field("a", "boolean"),
    field("S", "section", ifTicked("a")),
    field("b", "boolean"),
  ];
  const form = [...first, field("T", "section"), field("c", "text", ifTicked("b"))];
  expect(ids(form, { a: true, b: true })).toBe("aSbTc");
  expect(ids(form, { b: true })).toBe("aT");
});

test.each([
  ["boolean", null, "eq", false, true],
  ["choice", null, "ne", "o1", false],
  ["choice", "o2", "ne", "o1", true],
  ["choice", "o2", "ne", null, false],
  ["text", " ", "answered", null, false],
  ["text", "No NUTS", "contains", "nuts", true],
  ["integer", 0, "answered", null, true],
  ["integer", 10, "gt", 9, true],
  ["rating", 2, "lte", 2, true],
  ["multichoice", ["o1", "o2"], "eq", "o2", true],
  ["multichoice", ["o1", "o2"], "ne", "o2", false],
  ["multichoice", [], "ne", "o2", false],
  ["date", "2026-03-01", "lt", "2026-03-02", true],
  ["date", "?", "gte", "2026-03-02", false],
  ["datetime", "2026-03-01T09:00:00+09:00", "eq", "2026-03-01T00:00:00Z", true],
] as const)("for a %s, %j %s %j is %s", (type, answer, op, value, met) => {
  const form = [field("a", type), field("b", "text", { showIf: { field: "a", op, value } })];
  expect(ids(form, { a: answer })).toBe(met ? "ab" : "a");
});
