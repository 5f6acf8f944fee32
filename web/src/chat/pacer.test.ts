import { beforeEach, expect, test, vi } from "vitest";
import type { RoomEvent } from "../api/types";
import { CATCH_UP_TICKS, Pacer, TICK_MS } from "./pacer";

const text = (content: string): RoomEvent => ({
  type: "text_delta",
  data: { messageId: "m", content },
});
const end: RoomEvent = { type: "agent_end", data: { messageId: "m", agentId: "ann" } };

let shown: string[];
let pacer: Pacer;

beforeEach(() => {
  vi.useFakeTimers();
  shown = [];
  pacer = new Pacer((events) => {
    shown.push(...events.map((event) => (event.type === "text_delta" ? event.data.content : "|")));
  });
});

test("the first letter shows at once, and an event waits for the words before it", () => {
  pacer.push([text("abc"), end]);
  expect(shown).toEqual(["a"]);
  vi.advanceTimersByTime(2 * TICK_MS);
  expect(shown).toEqual(["a", "b", "c", "|"]);
  expect(vi.getTimerCount()).toBe(0);
});

test("an event with no words before it is not delayed", () => {
  pacer.push([end]);
  expect(shown).toEqual(["|"]);
});

test("it catches up with a model of any speed", () => {
  for (let tick = 0; tick < 100; tick++) {
    pacer.push([text("x".repeat(2000))]);
    vi.advanceTimersByTime(TICK_MS);
  }
  vi.advanceTimersByTime(CATCH_UP_TICKS * TICK_MS);
  expect(shown.join("")).toHaveLength(200_000);
});

test("an emoji is never halved", () => {
  pacer.push([text("🌊a🌙")]);
  vi.runAllTimers();
  expect(shown).toEqual(["🌊", "a", "🌙"]);
});

test("flushing shows the rest in order, once", () => {
  pacer.push([text("abc"), end, text("de")]);
  pacer.flush();
  expect(shown.join("")).toBe("abc|de");
  vi.runAllTimers();
  expect(shown.join("")).toBe("abc|de");
});

const event = (type: string, data: object = {}) => ({ type, data }) as RoomEvent;
const discussion = [
  event("message", { id: "r", role: "user", discussion: {} }),
  event("round_start", { roundId: "r" }),
];

test("a discussion goes at the pace of reading, and rests after an action and a reply", () => {
  pacer.push(discussion);
  shown = [];
  const reply = event("message", { role: "agent" });
  pacer.push([text("x".repeat(100)), event("action"), text("y"), reply, end]);
  vi.advanceTimersByTime(99 * TICK_MS);
  expect(shown.slice(99)).toEqual(["x", "|"]);
  vi.advanceTimersByTime(799);
  expect(shown).toHaveLength(101);
  vi.advanceTimersByTime(1 + 1199);
  expect(shown.slice(101)).toEqual(["y", "|"]);
  vi.advanceTimersByTime(1);
  expect(shown).toHaveLength(104);
});

test("a class's own events do not wait for the talk, and a person's message hurries it", () => {
  pacer.push([...discussion, text("x".repeat(1000))]);
  shown = [];
  pacer.push([event("class")]);
  expect(shown).toEqual(["|"]);
  pacer.push([event("message", { id: "q", role: "user" })]);
  vi.advanceTimersByTime(CATCH_UP_TICKS * TICK_MS);
  expect(shown.at(-1)).toBe("|");
  expect(shown.join("")).toHaveLength(1001);
});

test("a pause holds what keeps arriving, and nothing is shown after disposal", () => {
  pacer.push([text("ab")]);
  pacer.pause();
  pacer.push([text("cd")]);
  vi.runAllTimers();
  expect(shown).toEqual(["a"]);
  pacer.resume();
  pacer.dispose();
  pacer.push([end]);
  vi.runAllTimers();
  expect(shown).toEqual(["a", "b"]);
});

test("what an agent writes at its work does not hold up a lesson's round", () => {
  pacer.push([event("agent_start", { messageId: "work", roundId: "job" }), ...discussion]);
  shown = [];
  pacer.push([event("text_delta", { messageId: "work", content: "report" }), text("ab")]);
  expect(shown).toEqual(["report", "a"]);
});
