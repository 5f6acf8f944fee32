import { describe, expect, test } from "vitest";
import type { StudioOutcome } from "../../stage/vertical";
import { EditQueue } from "./EditQueue";
import { reusing } from "./json";
import { type Operation, patchBetween } from "./patch";

interface Doc {
  slides: { id: string; text: string }[];
}

const doc = (ids: string): Doc => ({ slides: [...ids].map((id) => ({ id, text: id })) });
const texts = ({ slides }: Doc) => slides.map(({ text }) => text).join(" ");
const write = (id: string, text: string) => (now: Doc) => ({
  slides: now.slides.map((slide) => (slide.id === id ? { ...slide, text } : slide)),
});
const remove = (id: string) => (now: Doc) => ({ slides: now.slides.filter((s) => s.id !== id) });
const prepend = (id: string) => (now: Doc) => ({
  slides: [...doc(id).slides, ...remove(id)(now).slides],
});

function patched(document: Doc, patch: Operation[]) {
  const { slides } = structuredClone(document);
  for (const step of patch) {
    const [, , place, field] = step.path.split("/");
    const index = Number(place);
    if (step.op === "remove") slides.splice(index, 1);
    else if (step.op === "move")
      slides.splice(index, 0, ...slides.splice(Number(step.from.slice(8)), 1));
    else if (step.op === "add") slides.splice(index, 0, step.value as never);
    else Object.assign(slides[index] ?? {}, { [String(field)]: step.value });
  }
  return { slides };
}

/** A server that refuses stale edits and the text "bad", and whose changes arrive only if read. */
function setUp(ids = "abc") {
  const server = { document: doc(ids), version: 1, down: false };
  const change = (edit: (now: Doc) => Doc) => {
    server.document = edit(server.document);
    server.version++;
  };
  const ok = (result?: string): StudioOutcome => ({
    status: "ok",
    version: server.version,
    result,
    diagnostics: [],
  });
  async function studio(method: string, params?: object, base?: number): Promise<StudioOutcome> {
    await Promise.resolve();
    if (method === "getDocument") return ok(JSON.stringify(server.document));
    if (base !== server.version) return { status: "stale", version: server.version };
    const { patch } = params as { patch?: Operation[] };
    const next = patch ? patched(server.document, patch) : prepend("n")(server.document);
    const refusal = { code: "no", message: "No.", hint: null, path: null, line: null, col: null };
    if (server.down || texts(next).includes("bad"))
      return { status: "failed", diagnostics: [refusal] };
    change(() => next);
    return ok();
  }
  const queue = new EditQueue({ ...server, studio });
  const stored = () => queue.flush().then(() => texts(server.document));
  return { server, queue, change, stored, shown: () => texts(queue.state.get().document) };
}

test.each(["abcd", "dcba", "bcda", "", "xaybz", "db", "cxa"])(
  "a patch turns abcd into %j",
  (ids) => {
    const after = write("a", "A")(doc(ids));
    expect(patched(doc("abcd"), patchBetween(doc("abcd"), after))).toEqual(after);
  },
);

test("what has not changed keeps its identity, wherever it has moved", () => {
  const old = doc("abc");
  expect(reusing(old, doc("abc"))).toBe(old);
  expect(reusing(old, doc("ca")).slides[1]).toBe(old.slides[0]);
});

test("edits show at once, and land on the right slide after others have moved it", async () => {
  const { queue, change, stored, shown } = setUp();
  change(prepend("x"));
  queue.edit(write("b", "B"));
  queue.edit(remove("a"));
  expect(shown()).toBe("B c");
  expect(await stored()).toBe("x B c");
  expect(queue.state.get().unsaved).toBe(false);
});

test("a burst of typing is one version and one undo", async () => {
  const { server, queue, stored } = setUp();
  for (const text of ["H", "He", "Hey"]) queue.edit(write("a", text), { key: "a", ongoing: true });
  expect([await stored(), server.version]).toEqual(["Hey b c", 2]);
  queue.undo();
  expect([await stored(), queue.state.get().canUndo]).toEqual(["a b c", false]);
});

describe("undo", () => {
  test.each([
    ["an edit", write("b", "B"), "a B C"],
    ["a deletion", remove("b"), "a C"],
    ["an addition", prepend("n"), "n a b C"],
    ["a move", prepend("b"), "b a C"],
  ])("of %s leaves other people's work, as does redo", async (_, edit, redone) => {
    const { queue, change, stored } = setUp();
    queue.edit(edit);
    await stored();
    change(write("c", "C"));
    queue.undo();
    expect(await stored()).toBe("a b C");
    queue.redo();
    expect(await stored()).toBe(redone);
  });

  test("declines where someone has changed the same thing since", async () => {
    const { queue, change, stored } = setUp();
    queue.edit(prepend("n"));
    queue.edit(write("a", "A"));
    await stored();
    change(write("n", "theirs"));
    queue.undo();
    await stored();
    expect(queue.undo()).toBe(false);
    expect(await stored()).toBe("theirs a b c");
  });

  test("waits for an operation that is still under way", async () => {
    const { queue, stored } = setUp();
    queue.invoke(
      "add",
      () => ({}),
      (_, result) => result,
    );
    queue.undo();
    expect(await stored()).toBe("a b c");
    queue.redo();
    expect(await stored()).toBe("n a b c");
  });
});

describe("a refused edit", () => {
  test("stays on screen, holds up no other, and can be undone", async () => {
    const { queue, stored, shown } = setUp();
    queue.edit(write("a", "bad"), { key: "a" });
    queue.edit(write("b", "B"));
    expect([await stored(), shown()]).toEqual(["a B c", "bad B c"]);
    expect(queue.state.get().refusal?.message).toBe("No.");
    queue.undo();
    await stored();
    queue.undo();
    expect([await stored(), shown(), queue.state.get().unsaved]).toEqual(["a b c", "a b c", false]);
  });

  test("goes again with the edits that build on it", async () => {
    const { server, queue, stored, shown } = setUp();
    server.down = true;
    queue.edit(prepend("n"));
    queue.edit(write("n", "typed"));
    expect([await stored(), shown()]).toEqual(["a b c", "typed a b c"]);
    server.down = false;
    queue.retry();
    expect(await stored()).toBe("typed a b c");
  });
});
