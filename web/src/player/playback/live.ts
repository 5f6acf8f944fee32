import { Countdown, type Sound, until } from "../../actions/clip";
import type { Engine } from "../../actions/engine";
import { Run } from "../../actions/run";
import type { RoomEvent } from "../../api/types";
import type { Action } from "../../lesson/model";
import { Store } from "../../lib/store";
import { actionOf } from "../../whiteboard/board";
import { isSpeech } from "./places";
import { wholeSentences } from "./sentences";

/** The pause before the lesson goes on, and a longer one in which to look at what was done. */
const LINGER_MS = 1200;
const LOOKING_MS = 3000;
/** A question that was accepted, yet has begun no round by now, is not waited for. */
const ROUND_DUE_MS = 10_000;

interface Reply {
  agentId: string;
  /** What has arrived and is not yet a whole sentence. */
  rest: string;
  /** How much of it has been taken, and how far its stream has come, which may begin again. */
  taken: number;
  streamed: number;
}

/** One interruption: it says and does what the cast's rounds bring, in order, until they are over. */
export class Live {
  run: Run;
  /** Whether there is nothing to say or do, though more is to come. */
  readonly thinking = new Store(true);
  /** The round that began last, also once it is over. */
  latestRound?: string;
  private queue = new Store<Action[]>([]);
  private replies = new Map<string, Reply>();
  /** The ids of this round's actions, which a stream that begins again repeats. */
  private actionIds = new Set<string>();
  /** Each round's first action, which begins on a clean board. */
  private firsts = new WeakSet<Action>();
  private roundId?: string;
  private awaited = false;
  private dueTimer?: ReturnType<typeof setTimeout>;
  private acted = false;
  private lines = 0;

  constructor(
    private engine: Engine,
    private sound: () => Sound,
    private onOver: () => void,
  ) {
    this.run = new Run(sound);
    this.perform(this.run);
  }

  /** Whether the cast may still be writing. */
  get open() {
    return this.awaited || this.roundId !== undefined;
  }

  /** Stays for the round that a request is to begin. */
  async expect(request: () => Promise<void>) {
    const giveUp = () => {
      this.awaited = false;
      this.enqueue();
    };
    clearTimeout(this.dueTimer);
    this.awaited = true;
    try {
      await request();
      if (this.awaited) this.dueTimer = setTimeout(giveUp, ROUND_DUE_MS);
    } catch (error) {
      giveUp();
      throw error;
    }
  }

  hear({ type, data }: RoomEvent) {
    if (type === "round_start") {
      if (data.roundId !== this.roundId) this.actionIds.clear();
      this.roundId = data.roundId;
      this.latestRound = data.roundId;
      this.awaited = false;
    } else if (type === "agent_start") {
      this.begin(data.messageId, data.agentId);
    } else if (type === "text_delta") {
      this.add(data.messageId, data.content);
    } else if (type === "action") {
      this.flush(data.messageId ?? "");
      this.act(actionOf(data));
    } else if (type === "message" && data.agentId && data.role === "agent") {
      // After a lost connection a reply may come whole, with no deltas before it.
      if (!this.replies.get(data.id)?.taken) {
        this.begin(data.id, data.agentId);
        this.add(data.id, data.text);
      }
      this.flush(data.id);
    } else if (type === "message" && data.selection?.playing === false) {
      this.awaited = false;
      this.enqueue();
    } else if (type === "agent_end") {
      this.flush(data.messageId);
    } else if (type === "done" && data.roundId === this.roundId) {
      this.roundId = undefined;
      if (data.stopped) this.cutShort();
      else for (const messageId of this.replies.keys()) this.flush(messageId);
      this.replies.clear();
      this.enqueue();
    }
  }

  stop() {
    clearTimeout(this.dueTimer);
    this.run.stop();
  }

  private begin(messageId: string, agentId: string) {
    const known = this.replies.get(messageId) ?? { agentId, rest: "", taken: 0 };
    this.replies.set(messageId, { ...known, streamed: 0 });
  }

  private add(messageId: string, text: string) {
    const reply = this.replies.get(messageId);
    if (!reply) return;
    const fresh = text.slice(reply.taken - reply.streamed);
    reply.streamed += text.length;
    const [sentences, rest] = wholeSentences(reply.rest + fresh);
    Object.assign(reply, { rest, taken: reply.taken + fresh.length });
    for (const sentence of sentences) this.say(reply.agentId, sentence);
  }

  private flush(messageId: string) {
    const reply = this.replies.get(messageId);
    if (!reply) return;
    this.say(reply.agentId, reply.rest);
    reply.rest = "";
  }

  private act(action: Action) {
    if (action.type === "discussion" || this.actionIds.has(action.id)) return;
    if (!this.actionIds.size) this.firsts.add(action);
    this.actionIds.add(action.id);
    this.enqueue(action);
  }

  private say(agentId: string, words: string) {
    const text = words.trim();
    const plain = { voice: null, speed: 1, audioId: null, audioUrl: null };
    if (text) this.enqueue({ ...plain, id: `live-${++this.lines}`, type: "speech", text, agentId });
  }

  private enqueue(...actions: Action[]) {
    this.queue.set([...this.queue.get(), ...actions]);
    this.engine.prepare(this.queue.get().find(isSpeech));
  }

  private cutShort() {
    this.queue.set([]);
    this.run.stop();
    this.engine.show({ clip: undefined, effects: {} });
    this.run = new Run(this.sound);
    this.perform(this.run);
  }

  private async perform(run: Run) {
    const more = () => this.queue.get().length > 0;
    do {
      this.thinking.set(!more());
      await run.play(until(this.queue, () => more() || !this.open));
      this.thinking.set(false);
      if (more()) await this.performNext(run);
      if (more() || this.open) continue;
      const linger = this.acted ? LOOKING_MS : LINGER_MS;
      await run.play(new Countdown(linger), until(this.queue, more));
    } while (more() || this.open);
    this.onOver();
  }

  private performNext(run: Run) {
    const [action, ...rest] = this.queue.get() as [Action, ...Action[]];
    // The lesson's board stays in view, as the question may be about it, until the cast acts.
    if (this.firsts.has(action)) {
      this.acted = true;
      this.engine.wipe();
    }
    this.queue.set(rest);
    const performed = this.engine.perform(action, run);
    this.engine.prepare(rest.find(isSpeech));
    return performed;
  }
}
