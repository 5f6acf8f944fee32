import { expect, test, vi } from "vitest";
import type { Post, RoomEvent } from "../api/types";
import type { RoomSession } from "../chat/session";
import { roomTalk } from "./talks";

vi.mock("../people/me", () => ({ me: { get: () => ({ id: "ann" }) } }));
vi.mock("../ui", () => ({ toast: {} }));
vi.mock("./watch", () => ({ watchOf: () => ({ find: () => undefined }) }));

/** A player's talk, in a room that stores what is sent as `playing` or not. */
function talking(playing: boolean, working: string[] = []) {
  const state = { room: { role: "owner" }, messages: [] as object[], drafts: [], working };
  let emit = (_: object) => {};
  const session = {
    state: { get: () => state },
    pacer: { flush() {} },
    stop: vi.fn(async () => {}),
    listen(listener: typeof emit) {
      emit = listener;
    },
    send: vi.fn(async (post: Post) => {
      const selection = { ...post.selection, playing };
      const data = { ...post, id: "cue", role: "user", personId: "ann", selection };
      state.messages.push(data);
      emit({ type: "message", data });
      emit({ type: "round_start", data: { roundId: "cue" } });
    }),
  };
  const talk = roomTalk(session as unknown as RoomSession, "lesson");
  const heard: RoomEvent["type"][] = [];
  talk.listen(({ type }) => heard.push(type));
  return { session, talk, heard };
}

test("the player performs and stops the lesson's own round", async () => {
  const { session, talk, heard } = talking(true, ["earlier"]);
  await talk.ask?.("Why?", null);
  talk.stop?.();
  expect(heard).toEqual(["message", "round_start"]);
  expect(session.send.mock.lastCall?.[0].priority).toBe("now");
  expect(session.stop).toHaveBeenCalledWith("cue");
});

test("it neither performs nor stops an agent's work", async () => {
  const { session, talk, heard } = talking(false, ["earlier"]);
  await talk.ask?.("@claude fix it", null);
  talk.stop?.();
  expect(heard).toEqual(["message"]);
  expect(session.send.mock.lastCall?.[0].priority).toBe("next");
  expect(session.stop).not.toHaveBeenCalled();
});
