import { ApiError, api, credentials } from "../api/client";
import { EventStream } from "../api/stream";
import type { Problem, RoomEvent, Schemas } from "../api/types";
import { Store } from "../lib/store";

interface Envelope {
  id?: string | number;
  method?: string;
  params?: Record<string, unknown>;
  result?: unknown;
  error?: Problem | null;
  version?: number;
  baseVersion?: number;
}

const refusal = (code: string, message: string) => new ApiError(400, { code, message, hint: null });

const problemOf = (error: unknown) =>
  (error instanceof ApiError ? error : refusal("invalid_request", String(error))).problem;

/** One artifact's Studio, which the page around this one drives with `postMessage`. */
export class EmbeddedStudio {
  readonly shown = new Store<Schemas["Embedding"] | undefined>(undefined);
  readonly problem = new Store<Problem | undefined>(undefined);
  /** Rises whenever the rows may have changed. */
  readonly changes = new Store(0);
  private path: { artifact_id: string };
  private stream?: EventStream;
  /** Tells this load of the page from the next. */
  private load = Math.random();
  /** Requests are answered in the order they came, so a host need not wait between two edits. */
  private queue = Promise.resolve();

  constructor(id: string) {
    this.path = { artifact_id: id };
  }

  /** Answers the host until the returned function is called. */
  start = () => {
    addEventListener("message", this.receive);
    this.greet();
    return () => {
      removeEventListener("message", this.receive);
      this.stream?.stop();
    };
  };

  /** It says nothing of the artifact, and only an allowed site can frame this page. */
  private greet() {
    this.post({ method: "ready", params: { load: this.load } }, "*");
  }

  private post(envelope: Envelope, origin = this.shown.get()?.origin) {
    if (origin) parent.postMessage({ source: "greenroom-studio", ...envelope }, origin);
  }

  private receive = ({ source, origin, data }: MessageEvent) => {
    if (source !== parent || data?.source !== "greenroom-host") return;
    if (data.method === "ready") return this.greet();
    this.queue = this.queue.then(async () => {
      const reply = await this.answer(data, origin).catch((error) => ({ error: problemOf(error) }));
      this.post({ version: this.shown.get()?.artifact.version, ...reply, id: data.id }, origin);
    });
  };

  private async answer({ method = "", params, baseVersion }: Envelope, origin: string) {
    if (method === "connect") return this.connect(String(params?.ticket), origin);
    if (!credentials.ticket || origin !== this.shown.get()?.origin)
      throw refusal("not_connected", "Send `connect` with a ticket first.");
    const body = { method, params, baseVersion };
    return api.post("/api/artifacts/{artifact_id}/studio", { path: this.path, body });
  }

  private async connect(ticket: string, origin: string) {
    this.stream?.stop();
    try {
      // Anything else would be a token with more rights than a page should hold.
      if (!ticket.startsWith("ticket.")) throw refusal("bad_ticket", "This is not a ticket.");
      credentials.ticket = ticket;
      const embedding = await this.read();
      if (embedding.origin !== origin)
        throw refusal("foreign_embedder", `This ticket is not for ${origin}.`);
      this.show(embedding);
      await this.follow();
      const { frameUrl: _, ...artifact } = embedding.artifact;
      return { result: artifact, version: artifact.version };
    } catch (error) {
      credentials.ticket = undefined;
      this.problem.set(problemOf(error));
      throw error;
    }
  }

  /** Resolves once no event will be missed, and a screenshot can be taken here. */
  private follow() {
    return new Promise<void>((resolve, reject) => {
      const url = `/api/artifacts/${this.path.artifact_id}/embed/events`;
      this.stream = new EventStream(url, 0, {
        onOpen: () => {
          resolve();
          this.changes.set(this.changes.get() + 1);
          this.refresh();
        },
        onEvents: (events) => events.forEach(this.handle),
        onLost: () => {},
        onRefused: (error) => {
          reject(error);
          this.problem.set(error.problem);
          this.post({ method: "disconnect", params: error.problem });
        },
      });
      this.stream.start();
    });
  }

  private handle = ({ type, data }: RoomEvent) => {
    if (type === "artifact") this.refresh();
    if (type === "artifact_deleted") {
      this.stream?.stop();
      this.problem.set({ code: "no_such_artifact", message: "It was deleted.", hint: null });
      this.post({ method: "delete", params: data });
    }
    if (type === "data") {
      this.changes.set(this.changes.get() + 1);
      this.post({ method: "data", params: data });
    }
    if (type === "screenshot" && this.shown.get()?.editor)
      Promise.all([import("./trial"), this.read()])
        .then(([{ takeOn }, { artifact }]) => takeOn(data, artifact.frameUrl))
        .catch(() => {});
  };

  /** A failure also ends the stream, which tells of it. */
  private refresh() {
    this.read().then(this.show, () => {});
  }

  private show = (embedding: Schemas["Embedding"]) => {
    const before = this.shown.get()?.artifact;
    const { frameUrl, ...artifact } = embedding.artifact;
    if (before && before.updatedAt > artifact.updatedAt) return;
    // Each reading has a new address, which must not reload a frame of the same version.
    const same = before?.version === artifact.version && !this.problem.get();
    this.shown.set({
      ...embedding,
      artifact: { ...artifact, frameUrl: same ? before.frameUrl : frameUrl },
    });
    this.problem.set(undefined);
    if (before && before.updatedAt !== artifact.updatedAt)
      this.post({ method: "change", params: artifact, version: artifact.version });
  };

  private read() {
    return api.get("/api/artifacts/{artifact_id}/embed", { path: this.path });
  }
}
