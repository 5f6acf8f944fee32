import { expect, test } from "vitest";
import { complete } from "./completion";

const CHOICES = [
  { insert: "@Ann Lee" },
  { insert: "@Margaret", aliases: ["Meg"] },
  { insert: "@关羽" },
  { insert: "/slides" },
  { insert: "/stop" },
];

test.each([
  ["hi @", ["@Ann Lee", "@Margaret", "@关羽"]],
  ["@ann l", ["@Ann Lee"]],
  ["@lee", ["@Ann Lee"]],
  ["@me", ["@Margaret"]],
  ["请问@关", ["@关羽"]],
  ["/s", ["/slides", "/stop"]],
  ["@Ann Lee ", undefined],
  ["x@a", undefined],
  ["see /s", undefined],
  ["/slides ", undefined],
  ["/build/out", undefined],
])("%j offers %j", (typed, expected) => {
  expect(complete(typed, CHOICES)?.choices.map((choice) => choice.insert)).toEqual(expected);
});

test("a match at the start of a name or an id comes first", () => {
  const [claude, codex] = [{ insert: "@Claude Code" }, { insert: "@Codex" }];
  const reviewer = { insert: "@Reviewer", aliases: ["codex2"] };
  expect(complete("@cod", [claude, codex, reviewer])?.choices).toEqual([codex, reviewer, claude]);
});
