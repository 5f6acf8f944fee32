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
