import { beforeEach, expect, test, vi } from "vitest";
import type { Talk } from "../seams";
import { action, draw, LEAD_IN, LINE, lessonOf, pass, rehearse, say, scene } from "./rehearsal";
import { wholeSentences } from "./sentences";

beforeEach(() => void vi.useFakeTimers());

const LINGER = 1200;
const LESSON = lessonOf(scene("s", [draw("a"), draw("b"), say("Taught"), say("Next")]));
const place = { sceneId: "s", action: 2 };

async function inALine(talk: Partial<Talk> = {}) {
  const show = rehearse(LESSON, { place, talk });
  show.playback.play();
  await pass(LEAD_IN + 1000);
  return show;
}

function reply({ hear }: ReturnType<typeof rehearse>, content: string) {
  hear("round_start", { roundId: "r" });
  hear("agent_start", { messageId: "m", agentId: "clown" });
  hear("text_delta", { messageId: "m", content });
}

function finish({ hear }: ReturnType<typeof rehearse>, stopped = false) {
  hear("agent_end", { messageId: "m" });
  hear("done", { roundId: "r", stopped });
}

test("a round is said and done in order on a clean board, and then the line replays", async () => {
  const show = await inALine();
  const { begun, hear, mode, shown } = show;
  reply(show, "Look at the board here. It shows");
  const { id, type, ...params } = draw("live");
  hear("action", { actionId: id, actionName: type, params, messageId: "m" });
  hear("text_delta", { messageId: "m", content: "a circle." });
  finish(show);
  await pass(LINE);
  expect([mode(), shown().line?.agentId]).toEqual(["live", "clown"]);
  expect(shown().board.drawings).toHaveLength(2);
  await pass(LINE + 2000);
  expect(begun).toEqual(["Taught", "Look at the board here.", "It shows"]);
  expect(shown().board.drawings).toHaveLength(1);

  await pass(800 + LINE + 3000 + LEAD_IN);
  expect([mode(), begun.slice(3)]).toEqual(["playing", ["a circle.", "Taught"]]);
  expect(shown().board.drawings).toHaveLength(2);
});

test("each round draws on a board of its own, and a repeated action is done once", async () => {
  const show = await inALine();
  for (const roundId of ["r1", "r2"]) {
    const { id, type, ...params } = draw(roundId);
    show.hear("round_start", { roundId });
    for (const _ of [1, 2]) show.hear("action", { actionId: id, actionName: type, params });
    show.hear("done", { roundId });
  }
  await pass(2 * 2800);
  expect(show.shown().board.drawings).toHaveLength(1);
  await pass(3000);
  expect(show.mode()).toBe("playing");
});

test.each(["idle", "paused"])("a lesson that was %s stays so after the talk", async (before) => {
  const show = await inALine();
  show.playback[before === "idle" ? "stop" : "pause"]();
  reply(show, "Yes.");
  finish(show);
  await pass(60_000);
  expect([show.mode(), show.ended, show.place()]).toEqual([before, ["Yes."], place]);
});

test("live talk is paused and resumed, while its stream goes on", async () => {
  const show = await inALine();
  reply(show, "Here is a first sentence. And");
  await pass(1000);
  show.playback.pause();
  finish(show);
  await pass(60_000);
  expect([show.mode(), show.ended]).toEqual(["paused", []]);
  show.playback.play();
  await pass(2 * LINE - 1000);
  expect([show.mode(), show.ended]).toEqual(["live", ["Here is a first sentence.", "And"]]);
});

test("a reply that is sent again after a lost connection is said once", async () => {
  const show = await inALine();
  reply(show, "Here is a first sentence. And");
  reply(show, "Here is a first");
  show.hear("text_delta", { messageId: "m", content: " sentence. And more." });
  show.hear("message", { id: "n", role: "agent", agentId: "teacher", text: "Missed whole." });
  finish(show);
  await pass(3 * LINE);
  expect(show.ended).toEqual(["Here is a first sentence.", "Missed whole.", "And more."]);
});

test("a stopped round falls silent, and dismissing one stops it", async () => {
  const stop = vi.fn();
  const show = await inALine({ stop });
  reply(show, "Here is a first sentence. And");
  await pass(1000);
  finish(show, true);
  await pass(LINGER + LEAD_IN);
  expect([show.mode(), show.ended, show.begun.at(-1)]).toEqual(["playing", [], "Taught"]);

  reply(show, "Once more, at length. And");
  show.playback.dismiss();
  expect([show.mode(), stop.mock.calls.length]).toEqual(["playing", 1]);
});

test("the lesson waits while a question is typed, and goes on after its answer", async () => {
  const ask = vi.fn(async () => {});
  const show = await inALine({ ask });
  show.playback.hold(true);
  await pass(60_000);
  expect([show.mode(), show.ended]).toEqual(["paused", []]);
  expect(await show.playback.ask("Why?")).toBe(true);
  show.playback.hold(false);
  expect([show.mode(), ask.mock.calls]).toEqual(["live", [["Why?", "s"]]]);

  show.hear("message", { id: "r", role: "user", author: "Ada", text: "Why?" });
  reply(show, "Because.");
  await pass(60_000);
  expect(show.mode()).toBe("live");
  finish(show);
  await pass(LINE + LINGER);
  expect(show.mode()).toBe("playing");
  expect(show.playback.minutes.remarks.get().map(({ text }) => text)).toEqual(["Why?", "Because."]);
});

test("a question that is refused, or that begins no round, does not stall the lesson", async () => {
  const refusal = new Error("Too many questions.");
  const refused = await inALine({ ask: () => Promise.reject(refusal) });
  expect(await refused.playback.ask("Why?")).toBe(false);
  await pass(LINGER);
  expect([refused.mode(), refused.playback.problem.get()]).toEqual(["playing", refusal]);
  expect(refused.playback.minutes.remarks.get()).toEqual([]);

  const ignored = await inALine({ ask: async () => {} });
  await ignored.playback.ask("Why?");
  await pass(10_000 + LINGER);
  expect(ignored.mode()).toBe("playing");
});

test("the lesson goes on at once after a question that became work for the room", async () => {
  const show = await inALine({ ask: async () => {} });
  await show.playback.ask("@claude fix it");
  show.hear("message", { role: "user", text: "@claude fix it", selection: { playing: false } });
  await pass(LINGER);
  expect(show.mode()).toBe("playing");
});

async function beforeADiscussion(talk: Partial<Talk>) {
  const topic = action("discussion", { topic: "Why?" });
  const show = rehearse(lessonOf(scene("a", [topic]), scene("b", [say("Onward")])), { talk });
  show.playback.play();
  await pass(LEAD_IN);
  return { ...show, topic, invitation: show.playback.script.invitation };
}

test("an invitation appears after 3 s and skips itself after 5 s, at any speed", async () => {
  const { invitation, topic, sound, playback } = await beforeADiscussion({ discuss: vi.fn() });
  sound.speed = 2;
  playback.retune();
  const seen = [];
  for (const ms of [2999, 1, 4999, 1]) {
    await pass(ms);
    seen.push(invitation.get());
  }
  expect(seen).toEqual([undefined, topic, topic, undefined]);
});

test("there is no invitation for someone who cannot discuss", async () => {
  const { place: now } = await beforeADiscussion({});
  await pass(1000);
  expect(now().sceneId).toBe("b");
});

test("a discussion that is joined is held once, and the next scene follows", async () => {
  const discuss = vi.fn(async () => {});
  const show = await beforeADiscussion({ discuss });
  await pass(3000);
  show.playback.joinDiscussion();
  expect([show.mode(), discuss.mock.calls]).toEqual(["live", [[show.topic, "a"]]]);
  reply(show, "Well.");
  finish(show);
  await pass(LINE + LINGER + 2000);
  expect(show.begun).toEqual(["Well.", "Onward"]);
});

test("a follower hears the talk out, and then rejoins the presenter", async () => {
  const show = rehearse(LESSON);
  const lead = (at: number, playing: boolean) =>
    show.playback.follow({ sceneId: "s", action: at, playing, speed: 1 });
  lead(2, true);
  await pass(1000);
  reply(show, "Yes.");
  lead(2, false);
  finish(show);
  await pass(1000);
  lead(3, true);
  await pass(LINE + LINGER);
  expect([show.ended, show.begun.at(-1)]).toEqual([["Yes."], "Next"]);
});

/** A presenter in a line, and a follower who is told what it does by `relay`. */
async function inClass() {
  const [teacher, learner] = [await inALine(), rehearse(LESSON)];
  const relay = () => {
    const [playing, talk] = [teacher.mode() === "playing", teacher.playback.talk.get()];
    learner.playback.follow({ ...teacher.place(), playing, speed: 1, talk });
  };
  const answer = (show: typeof teacher) => {
    reply(show, "Here is a first sentence. And");
    finish(show);
    relay();
  };
  relay();
  return { teacher, learner, relay, answer };
}

test("a follower's talk pauses and resumes with the presenter's, and is heard out", async () => {
  const { teacher, learner, relay, answer } = await inClass();
  answer(teacher);
  await pass(2000);
  answer(learner);
  teacher.playback.pause();
  relay();
  await pass(60_000);
  expect([learner.mode(), learner.ended]).toEqual(["paused", []]);
  teacher.playback.play();
  relay();
  await pass(2 * LINE - 2000 + LINGER);
  relay();
  expect([teacher.mode(), learner.mode()]).toEqual(["playing", "live"]);
  await pass(2000);
  expect([learner.mode(), learner.ended]).toEqual([
    "playing",
    ["Here is a first sentence.", "And"],
  ]);
});

test.each(["before", "after"])(
  "talk that reaches a follower %s its dismissal ends",
  async (when) => {
    const { teacher, learner, relay, answer } = await inClass();
    answer(teacher);
    if (when === "before") answer(learner);
    await pass(1000);
    teacher.playback.dismiss();
    relay();
    if (when === "after") answer(learner);
    await pass(LEAD_IN + LINE);
    expect([learner.mode(), learner.ended]).toEqual(["playing", ["Taught"]]);

    learner.hear("round_start", { roundId: "next" });
    relay();
    expect(learner.mode()).toBe("live");
  },
);

test.each([
  ["It is 3.5 metres tall. So it", ["It is 3.5 metres tall. "]],
  ["Yes. That is the right idea! And", ["Yes. That is the right idea! "]],
  ["Take a gas, e.g. oxygen or", []],
  ["We know that $n! = a. b$ holds, and", []],
  ["So far we know that $$a.\nb. c", []],
  ["It costs $5 at the shop. It", ["It costs $5 at the shop. "]],
  ["There are two steps:\n1. Mix it", ["There are two steps:\n"]],
  ["光合作用发生在植物叶片的叶绿体之中。它", ["光合作用发生在植物叶片的叶绿体之中。"]],
])("%j holds the whole sentences %j", (text, sentences) => {
  expect(wholeSentences(text)).toEqual([sentences, text.slice(sentences.join("").length)]);
});
