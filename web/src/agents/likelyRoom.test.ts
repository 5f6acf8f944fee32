import { expect, test } from "vitest";
import { likelyRoom } from "./likelyRoom";

const a = { id: "a", cast: ["claude"] };
const b = { id: "b", cast: ["codex"] };
const empty = { id: "empty", cast: [] };

test.each([
  [[a], "", "a"],
  [[a, b], "b", "b"],
  [[a, b], "gone", ""],
  [[a, empty], "a", "empty"],
  [[], "a", ""],
])("of %j, after %j, it is %j", (open, last, expected) => {
  expect(likelyRoom(open, last)).toBe(expected);
});
