import { ApiError, api, request } from "../api/client";
import type { Diagnostic, Problem } from "../api/types";
import type { Described } from "../data/replies";
import { Store } from "../lib/store";
import type { StudioOutcome } from "./vertical";

export interface Snapshot {
  document: unknown;
  version: number;
  hasRenderer: boolean;
  /** Its document or renderer was made for an older schema. */
  stale: boolean;
  /** The document no longer fits the schema, so no editor can read it. */
  outdated: boolean;
}

const diagnostic = (problem: Problem): Diagnostic => ({
  path: null,
  line: null,
  col: null,
  ...problem,
});

/** One artifact's side of the Studio Protocol, and the newest document read through it. */
export class StudioClient {
  readonly snapshot = new Store<Snapshot | undefined>(undefined);
  /** The entities that it collects, once an editor's stage has read them. */
  readonly tables = new Store<Described[]>([]);
  readonly path: { artifact_id: string };
  private reading?: Promise<void>;

  constructor(id: string) {
    this.path = { artifact_id: id };
  }

  /** Resolves once `snapshot` is at least at `version`. A burst of changes shares its reads. */
  async catchUp(version: number) {
    while ((this.snapshot.get()?.version ?? -1) < version) {
      this.reading ??= this.read().finally(() => {
        this.reading = undefined;
      });
      await this.reading;
    }
  }

  call = async (method: string, params?: object, baseVersion?: number): Promise<StudioOutcome> => {
    let reply: Awaited<ReturnType<typeof this.post>>;
    try {
      reply = await this.post(method, params, baseVersion);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return { status: "failed", diagnostics: [diagnostic(error.problem)] };
    }
    const { result, error, version } = reply;
    // The change stands even if reading it back fails; the stream brings it again later.
    await this.catchUp(version).catch(() => {});
    if (error?.code === "stale_version") return { status: "stale", version };
    if (error) return { status: "failed", diagnostics: [diagnostic(error)] };
    const { ok = true, diagnostics = [] }: { ok?: boolean; diagnostics?: Diagnostic[] } =
      Object(result);
    return ok ? { status: "ok", version, result, diagnostics } : { status: "failed", diagnostics };
  };

  uploadPicture = async (picture: Blob): Promise<string> => {
    const response = await request(this.files, { method: "POST", body: picture });
    return (await response.json()).src;
  };

  assetUrl = (source: string) =>
    source.replace(/^asset:(.*)/s, (_, name) => `${this.files}/${encodeURIComponent(name)}`);

  private get files() {
    return `/api/artifacts/${this.path.artifact_id}/files`;
  }

  private async read() {
    const [{ result, version, error }, state] = await Promise.all([
      this.post("getDocument"),
      this.post("getState"),
    ]);
    if (error) throw new ApiError(200, error);
    const { hasRenderer, stale, outdated } = Object(state.result);
    const document = JSON.parse(result as string);
    this.snapshot.set({ document, version, hasRenderer, stale, outdated });
  }

  private post(method: string, params?: object, baseVersion?: number) {
    return api.post("/api/artifacts/{artifact_id}/studio", {
      path: this.path,
      body: { id: method, method, params: { ...params }, baseVersion },
    });
  }
}
