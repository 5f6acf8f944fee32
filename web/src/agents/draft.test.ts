import { expect, test } from "vitest";
import { edits, joinCommand, splitCommand, toDraft } from "./draft";
import { families } from "./families";
import type { Kind } from "./roster";

test("a command line keeps its quoted words and its backslashes", () => {
  expect(splitCommand(String.raw` "C:\My Tools\a.exe"  --name='a b' acp`)).toEqual([
    String.raw`C:\My Tools\a.exe`,
    "--name=a b",
    "acp",
  ]);
});

test("any words survive being shown and read back", () => {
  const words = ["run", "", "a b", `{"it's": 1}`, "tail\\"];
  expect(splitCommand(joinCommand(words))).toEqual(words);
});

test("an edit sends what was touched, and saved secrets as null", () => {
  const before = toDraft({ name: "A", folder: "/a", env: { KEY: null } });
  const env = [...before.env, { key: "new", name: "MORE", value: "1" }];
  expect(edits(before, { ...before, env })).toEqual({ env: { KEY: null, MORE: "1" } });
});

test.each([
  [[], "codex"],
  [["codex-acp"], "codex-acp"],
  [["codex-acp", "codex"], "codex"],
])("with %j installed, %s is used", (installed: string[], best) => {
  const kind = (name: string, title: string) =>
    ({
      name,
      title,
      family: "codex",
      programs: [name],
      found: installed.find((each) => each === name),
    }) as Kind;
  const all = [kind("codex-acp", "Codex (ACP)"), kind("codex", "Codex")];
  expect(families(all)).toMatchObject([{ title: "Codex", best: { name: best } }]);
});
