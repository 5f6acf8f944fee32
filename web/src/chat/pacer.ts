import type { RoomEvent } from "../api/types";

export const TICK_MS = 30;
/** However much arrives at once, it is all on screen this many ticks later. */
export const CATCH_UP_TICKS = 12;

/**
 * The one typewriter, between the stream and the screen. Text comes out evenly, and every other
 * event keeps its place behind the words that preceded it.
 */
export class Pacer {
  private queue: RoomEvent[] = [];
  private backlog = 0;
  private charsPerTick = 1;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private show: (events: RoomEvent[]) => void) {}

  push(events: RoomEvent[]) {
    for (const event of events) {
      this.queue.push(event);
      if (event.type !== "text_delta") continue;
      this.backlog += event.data.content.length;
      this.charsPerTick = Math.ceil(this.backlog / CATCH_UP_TICKS);
    }
    if (this.timer === undefined) this.tick();
  }

  /** Shows everything that is held, now. */
  flush() {
    this.release(Number.POSITIVE_INFINITY);
  }

  private tick = () => {
    this.release(this.charsPerTick);
    this.timer = this.queue.length ? setTimeout(this.tick, TICK_MS) : undefined;
  };

  private release(budget: number) {
    const due: RoomEvent[] = [];
    let left = budget;
    for (let next = this.queue[0]; next; next = this.queue[0]) {
      if (next.type === "text_delta") {
        const [now, later] = cut(next.data.content, left);
        left -= now.length;
        this.backlog -= now.length;
        if (now) due.push({ ...next, data: { ...next.data, content: now } });
        if (later) {
          this.queue[0] = { ...next, data: { ...next.data, content: later } };
          break;
        }
      } else due.push(next);
      this.queue.shift();
    }
    if (due.length) this.show(due);
  }
}

/** Cuts after `length` code units, or one more where that would halve a character. */
function cut(text: string, length: number): [string, string] {
  const at = Math.max(0, length) + ((text.codePointAt(length - 1) ?? 0) > 0xffff ? 1 : 0);
  return [text.slice(0, at), text.slice(at)];
}
