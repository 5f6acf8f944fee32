import { expect, test } from "vitest";
import type { RoomEvent } from "../api/types";
import { arrange, isResumable, type RoomState, reduce } from "./state";

const EMPTY = {
  messages: [],
  drafts: [],
  waiting: [],
  running: null,
  working: [],
  approvals: [],
} as unknown as RoomState;

let clock = 0;
const event = (type: string, data: object) => ({ type, data }) as RoomEvent;
const said = (id: string, roundId: string | null = null, more = {}) =>
  event("message", { id, roundId, text: id, createdAt: ++clock, ...more });
const asked = (id: string, priority = "next") => [
  said(id),
  event("queued", { messageId: id, priority }),
];
const begun = (roundId: string) => event("round_start", { roundId });
const done = (roundId: string) => event("done", { roundId });
const start = (messageId: string, roundId: string) =>
  event("agent_start", { messageId, roundId, createdAt: ++clock });
const delta = (messageId: string, content: string) => event("text_delta", { messageId, content });

function shown(...events: (RoomEvent | RoomEvent[])[]) {
  const { said, queued } = arrange(events.flat().reduce(reduce, EMPTY));
  return [...said.map(({ text }) => text), ...queued.map(({ text }) => `(${text})`)].join(" ");
}

test("a reply grows, begins afresh after a reconnection, and gives way to the stored one", () => {
  const events = [asked("q"), begun("q"), start("a", "q"), delta("a", "He"), delta("a", "llo")];
  expect(shown(...events)).toBe("q Hello");
  expect(shown(...events, start("a", "q"), delta("a", "Hello!"))).toBe("q Hello!");
  expect(shown(...events, said("a", "q"), start("a", "q"), delta("a", "late"))).toBe("q a");
});

test("messages wait below the round in order of priority, then stand above their answers", () => {
  const events = [asked("q1"), begun("q1"), asked("q2", "later"), asked("q3"), said("a1", "q1")];
  expect(shown(...events)).toBe("q1 a1 (q3) (q2)");
  expect(shown(...events, done("q1"), begun("q3"))).toBe("q1 a1 q3 (q2)");
  const rest = [
    done("q1"),
    begun("q3"),
    said("a3", "q3"),
    done("q3"),
    begun("q2"),
    said("a2", "q2"),
    done("q2"),
  ];
  expect(shown(...events, rest)).toBe("q1 a1 q3 a3 q2 a2");
});

test("withdrawing a waiting message leaves the round under way alone", () => {
  const events = [asked("q1"), begun("q1"), start("a", "q1"), asked("q2"), done("q2")].flat();
  expect(events.reduce(reduce, EMPTY)).toMatchObject({
    running: "q1",
    waiting: [],
    drafts: [{ id: "a" }],
  });
});

test("a message that names its own round is still shown", () => {
  expect(shown(said("q", "q"), said("a", "q"), said("lone", "lone"))).toBe("q a lone");
});

const atWork = () => [
  said("job"),
  begun("job"),
  start("w", "job"),
  event("working", { roundId: "job" }),
  delta("w", "busy"),
];

test("work keeps its place and its words while other rounds come and go, and ends last", () => {
  const events = [atWork(), said("q"), begun("q"), start("a", "q"), delta("a", "Hm")];
  expect(shown(...events)).toBe("job busy q Hm");
  const later = [...events, said("a", "q"), done("q")];
  expect(shown(...later)).toBe("job busy q a");
  expect(later.flat().reduce(reduce, EMPTY)).toMatchObject({ running: null, working: ["job"] });
  expect(shown(...later, said("w", "job"), done("job"))).toBe("q a job w");
});

test("the end of work leaves the round that holds the room alone", () => {
  const events = [atWork(), said("q"), begun("q"), start("a", "q"), done("job")].flat();
  expect(events.reduce(reduce, EMPTY)).toMatchObject({
    running: "q",
    working: [],
    drafts: [{ id: "a" }],
  });
});

test("a request waits once, however often it is told, until it has a verdict", () => {
  const approval = (id: string, verdict: object | null) => event("approval", { id, verdict });
  const events = [approval("a", null), approval("b", null), approval("b", null), approval("a", {})];
  expect(events.reduce(reduce, EMPTY).approvals).toMatchObject([{ id: "b" }]);
});

test("the offer to resume outlasts other talk, but not its own agent's next turn", () => {
  const room = { cast: [{ id: "cc", name: "Claude Code" }] };
  const stands = (...after: RoomEvent[]) => {
    const events = [said("cut", "job", { offer: "/resume @Claude Code @Codex" }), ...after];
    const state = events.reduce(reduce, { ...EMPTY, room } as RoomState);
    return state.messages.some((message) => isResumable(state, message));
  };
  expect(stands(said("q"), said("a", "q", { agentId: "ann" }))).toBe(true);
  expect(stands(said("/resume @Claude Code @Codex"))).toBe(false);
  expect(stands(said("q"), said("a", "q", { agentId: "cc" }))).toBe(false);
});
