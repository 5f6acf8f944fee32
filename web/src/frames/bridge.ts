import { ApiError, request } from "../api/client";
import type { Diagnostic, Problem } from "../api/types";
import type { Query } from "../data/model";
import { WRITES } from "./queries";

export const SANDBOX = "allow-scripts allow-forms";

const MOST_ERRORS = 5;
const MOST_REQUEST_CHARS = 1_000_000;
const MOST_WAITING_CALLS = 200;
/** A browser opens six connections to a host, and the page needs some of its own. */
const LANES = 3;

/** As the server writes them, with every `<` of the document escaped. */
const RENDERER = /<script data-renderer="(\w+)">/;
const DOCUMENT = /<script id="agentaily-doc" type="application\/json">([^<]*)/;

type Message = Record<string, unknown>;

export interface Scroll {
  left: number;
  top: number;
}

export interface BridgeOptions {
  /** What the frame shows. Its writes are checked against that version's model. */
  version?: number;
  query?: Query;
  /** Is given all that were reported so far. */
  onErrors?(errors: Diagnostic[]): void;
  /** It has loaded, and no call of its own is unanswered. */
  onDrawn?(): void;
  /** It has stayed that way for a moment. */
  onSettled?(): void;
  onPicture?(message: Message): void;
  /** True when someone enters something, and false when a write has been stored. */
  onAnswering?(answering: boolean): void;
}

/** The host's end of one frame's port. Nothing that arrives on it is trusted. */
export class Bridge {
  readonly errors: Diagnostic[] = [];
  scroll: Scroll = { left: 0, top: 0 };
  /** The digest of its renderer, if that redraws itself when given a document. */
  private follows?: unknown;
  private port?: MessagePort;
  private waiting: Message[] = [];
  private running = 0;

  /** Make it before the frame can load. */
  constructor(
    private frame: HTMLIFrameElement,
    private options: () => BridgeOptions,
  ) {
    addEventListener("message", this.accept);
  }

  send(message: { type: string } & Message) {
    this.port?.postMessage(message);
  }

  /** Gives the frame the document of the page at `src`, if the rest of that page is the same. */
  async redraw(src: string, signal: AbortSignal): Promise<boolean> {
    if (!this.follows) return false;
    const page = await (await request(src, { signal })).text();
    if (signal.aborted || RENDERER.exec(page)?.[1] !== this.follows) return false;
    this.errors.length = 0;
    this.send({ type: "document", json: DOCUMENT.exec(page)?.[1] });
    return true;
  }

  /** Calls that it has already made are still carried out. */
  close() {
    removeEventListener("message", this.accept);
    this.port?.close();
  }

  // Every sandbox has the origin "null", so only the sending window tells them apart.
  private accept = ({ source, data, ports: [port] }: MessageEvent) => {
    if (source !== this.frame.contentWindow || data?.source !== "greenroom-frame" || !port) return;
    // Once only: a page that the frame goes on to is not the one that was granted the data.
    removeEventListener("message", this.accept);
    this.port = port;
    port.onmessage = (event) => this.receive(Object(event.data));
    this.send({ type: "accepted" });
  };

  private receive(message: Message) {
    switch (message.type) {
      case "data":
        return this.enqueue(message);
      case "error":
        return this.note(message);
      case "scroll":
        this.scroll = { left: Number(message.left), top: Number(message.top) };
        return;
      case "input":
        return this.options().onAnswering?.(true);
      case "follows":
        this.follows = message.renderer;
        return;
      case "drawn":
        return this.options().onDrawn?.();
      case "settled":
        return this.options().onSettled?.();
      case "picture":
        return this.options().onPicture?.(message);
    }
  }

  private enqueue({ id, json }: Message) {
    if (typeof id !== "number") return;
    const refuse = (code: string, message: string) =>
      this.send({ type: "answer", id, error: { code, message } });
    if (typeof json !== "string") return refuse("invalid_request", "The request is missing.");
    if (json.length > MOST_REQUEST_CHARS)
      return refuse("too_large", `A request has at most ${MOST_REQUEST_CHARS} characters.`);
    if (this.waiting.length >= MOST_WAITING_CALLS)
      return refuse("too_many_calls", `At most ${MOST_WAITING_CALLS} calls may wait at once.`);
    this.waiting.push({ id, json });
    if (this.running < LANES) this.work();
  }

  private async work() {
    this.running++;
    for (let call = this.waiting.shift(); call; call = this.waiting.shift()) {
      const outcome = await this.ask(String(call.json)).then(
        (result) => ({ result }),
        (error) => ({ error: problemOf(error) }),
      );
      this.send({ type: "answer", id: call.id, ...outcome });
    }
    this.running--;
  }

  private async ask(json: string) {
    const { query, version } = this.options();
    if (!query) {
      const message = "There is no data to be had here.";
      throw new ApiError(404, { code: "no_data", message, hint: null });
    }
    const body = { ...JSON.parse(json) };
    if (!WRITES.has(body.op)) return query(body);
    const reply = await query({ ...body, modelVersion: version ?? body.modelVersion });
    this.options().onAnswering?.(false);
    return reply;
  }

  private note({ code, message, hint, line, col }: Message) {
    if (typeof code !== "string" || typeof message !== "string" || isHarmless(message)) return;
    const place = (value: unknown) => (Number.isSafeInteger(value) && Number(value)) || null;
    const error = {
      code: text(code, 50),
      message: text(message, 500),
      hint: typeof hint === "string" ? text(hint, 500) : null,
      line: place(line),
      col: place(col),
      path: null,
    };
    const known = this.errors.some((each) => each.message === error.message);
    if (known || this.errors.length >= MOST_ERRORS) return;
    this.errors.push(error);
    this.options().onErrors?.([...this.errors]);
  }
}

/** Half of a surrogate pair, or a NUL, would make the server refuse the whole report. */
const text = (value: string, most: number) => value.slice(0, most).replace(/[\p{Cs}\0]/gu, "");

/** Neither is the renderer's fault. */
const isHarmless = (message: string) =>
  /^(ResizeObserver loop|greenroom\.data failed with (read_only|offline):)/.test(message);

const problemOf = (error: unknown): Problem =>
  error instanceof ApiError
    ? error.problem
    : { code: "invalid_request", message: String(error), hint: null };
