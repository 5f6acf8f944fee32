import { afterEach, expect, test, vi } from "vitest";
import { check } from "./checks";
import { wallClock, withOffset } from "./dates";
import { display } from "./display";
import { caption } from "./fields";
import { field } from "./testing";

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["America/Los_Angeles", "-08:00", "-07:00"],
  ["Asia/Tokyo", "+09:00", "+09:00"],
  ["America/St_Johns", "-03:30", "-02:30"],
])("in %s a date stays put, and a time has its day's offset", (zone, winter, summer) => {
  vi.stubEnv("TZ", zone);
  expect(display(field("day", "date"), "2026-03-01", "en")).toBe("Mar 1, 2026");
  expect(display(field("day", "date"), "2026-03-01", "zh")).toBe("2026年3月1日");
  expect(withOffset("2026-03-01T19:30")).toBe(`2026-03-01T19:30:00${winter}`);
  expect(withOffset("2026-07-01T19:30")).toBe(`2026-07-01T19:30:00${summer}`);
  expect(wallClock(new Date(`2026-03-01T23:30${winter}`).toISOString())).toBe("2026-03-01T23:30");
  for (const typed of ["0002-03-01T10:00", "2026-03-08T02:30"]) {
    expect(wallClock(withOffset(typed))).toBe(typed);
  }
});

test.each([
  ["text", { required: true }, " ", "required"],
  ["boolean", { required: true }, false, undefined],
  ["integer", { required: true, min: 0 }, 0, undefined],
  ["integer", {}, 1.5, "integer"],
  ["integer", {}, 2 ** 53, "integer"],
  ["number", {}, "?", "number"],
  ["number", { max: 2 }, 2.5, "max"],
  ["text", { max: 2 }, "😀😀", undefined],
  ["multichoice", { min: 2 }, ["a"], "min"],
  ["multichoice", { min: 2 }, [], undefined],
  ["email", {}, "zoë@例子.中国 ", undefined],
  ["email", {}, "zoe@example", "email"],
  ["url", {}, "javascript:alert(1)", "url"],
  ["phone", {}, "+44 (0)20 7946 ext. 1", undefined],
  ["phone", {}, "call me", "phone"],
  ["date", { min: "2026-03-01" }, "2026-02-28", "min"],
  ["datetime", { max: "2026-03-01T12:00:00Z" }, "2026-03-01T20:00:00+09:00", undefined],
] as const)("a %s with %j and the value %j has the fault %s", (type, rules, value, kind) => {
  expect(check(field("f", type, rules), value)?.kind).toBe(kind);
});

test("values and names are put in words", () => {
  const options = [{ id: "o1", label: "Nuts" }];
  expect(display(field("f", "multichoice", { options }), ["o1", "gone"], "en")).toBe("Nuts, gone");
  const numbers = [1984, 12345.678901].map((it) => display(field("f", "number"), it, "en"));
  expect(numbers).toEqual(["1984", "12,345.678901"]);
  const names = ["due_date", "dueDate", "ISBN"].map((name) => caption({ name, label: "" }));
  expect(names).toEqual(["Due date", "Due date", "ISBN"]);
});
