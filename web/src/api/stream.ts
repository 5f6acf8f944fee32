import { ApiError, request } from "./client";
import type { RoomEvent } from "./types";

/** The server pings every 30 s, so a longer silence means that the connection has died. */
const SILENCE_MS = 70_000;
const RETRY_MS = [300, 1000, 2000, 3000];

export interface Listener {
  /** A connection begins. The replies under way will be sent again from their start. */
  onOpen(): void;
  onEvents(events: RoomEvent[]): void;
  onLost(): void;
  /** The room is gone or closed to this person, and the stream has ended for good. */
  onRefused(error: ApiError): void;
}

/** A room's events, resumed after the last stored one whenever the connection drops. */
export class EventStream {
  private running?: AbortController;

  constructor(
    private url: string,
    private lastId: number,
    private listener: Listener,
  ) {}

  start() {
    if (this.running) return;
    this.running = new AbortController();
    this.follow(this.running.signal);
  }

  stop() {
    this.running?.abort();
    this.running = undefined;
  }

  private async follow(stopped: AbortSignal) {
    for (let failures = 0; !stopped.aborted; failures++) {
      try {
        await this.read(stopped, () => {
          failures = 0;
        });
      } catch (error) {
        if (error instanceof ApiError && error.refusesEntry) {
          return this.listener.onRefused(error);
        }
      }
      if (stopped.aborted) return;
      this.listener.onLost();
      await new Promise((wake) => setTimeout(wake, RETRY_MS[failures] ?? RETRY_MS.at(-1)));
    }
  }

  private async read(stopped: AbortSignal, opened: () => void) {
    const silence = new AbortController();
    const watch = () => setTimeout(() => silence.abort(), SILENCE_MS);
    let watchdog = watch();
    try {
      const signal = AbortSignal.any([stopped, silence.signal]);
      const url = `${this.url}${this.url.includes("?") ? "&" : "?"}after=${this.lastId}`;
      const { body } = await request(url, { signal });
      if (!body) return;
      opened();
      this.listener.onOpen();
      await readBlocks(body, (blocks) => {
        clearTimeout(watchdog);
        watchdog = watch();
        for (const block of blocks) this.lastId = Number(field(block, "id:") ?? this.lastId);
        this.listener.onEvents(blocks.flatMap(parse));
      });
    } finally {
      clearTimeout(watchdog);
    }
  }
}

/** Posts `body`, and gives the events of the stream that answers it until that ends. */
export async function postEvents(
  url: string,
  body: object,
  signal: AbortSignal,
  onEvents: (events: RoomEvent[]) => void,
) {
  const headers = { "Content-Type": "application/json" };
  const reply = await request(url, { method: "POST", headers, body: JSON.stringify(body), signal });
  if (reply.body) await readBlocks(reply.body, (blocks) => onEvents(blocks.flatMap(parse)));
}

async function readBlocks(
  body: NonNullable<Response["body"]>,
  onBlocks: (blocks: string[]) => void,
) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (rest + chunk.value).split("\n\n");
    rest = blocks.pop() ?? "";
    onBlocks(blocks);
  }
}

/** Not a regular expression's lines, which also end at U+2028 inside a message. */
const field = (block: string, name: string) =>
  block
    .split("\n")
    .find((line) => line.startsWith(name))
    ?.slice(name.length);

function parse(block: string): RoomEvent[] {
  const data = field(block, "data:");
  return data ? [JSON.parse(data)] : [];
}
