import { expect, test } from "vitest";
import { condensed, legible, legiblePatch } from "./legible";
import { countsOf, linesOf } from "./patch";

const patch =
  "@@ -4,2 +4,3 @@\n keep\n-x = a - b\n+x = a + b\n@@ -20 +21,2 @@ def f\n--- rule\n+one\n+two";

test("lines are numbered by their hunks, and a removed rule is no header", () => {
  expect(linesOf(patch).map(({ kind, number }) => `${kind} ${number ?? ""}`.trim())).toEqual([
    "same 4",
    "removed 5",
    "added 5",
    "gap",
    "removed 20",
    "added 21",
    "added 22",
  ]);
  expect(countsOf([{ patch }])).toEqual({ added: 3, removed: 2 });
});

test("only what differs is marked, and only where one line replaces another", () => {
  const marked = linesOf(patch).flatMap(({ text, changed }) =>
    changed ? text.slice(...changed) : [],
  );
  expect(marked).toEqual(["-", "+"]);
});

test("a patch without hunks, or cut short, loses no line", () => {
  expect(linesOf("+new\n… (+5)")).toMatchObject([
    { kind: "added", text: "new", number: undefined },
    { kind: "note", text: "… (+5)" },
  ]);
  expect(linesOf("")).toEqual([]);
});

test("characters that hide or reorder others are spelled out", () => {
  expect(legible("ls\r\u202erm\t潮\n")).toBe("ls<U+000D><U+202E>rm\t潮\n");
  expect(legiblePatch("+a\r\n+b\r\u2028c\f\r")).toBe("+a\n+b<U+000D><U+2028>c<U+000C><U+000D>");
});

test("a run of blank lines is counted, and a short one kept", () => {
  expect(condensed(`rm a${"\n ".repeat(70)}\nls\n\npwd`, String)).toBe("rm a\n<70>\nls\n\npwd");
});
