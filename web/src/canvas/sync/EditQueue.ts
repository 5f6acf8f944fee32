import type { Diagnostic } from "../../api/types";
import { Store } from "../../lib/store";
import type { EditorProps, StudioOutcome } from "../../stage/vertical";
import { reusing, same } from "./json";
import { patchBetween } from "./patch";
import { replay, reversed, type Step } from "./replay";

/** An ongoing edit is sent after this pause, and after a longer one the next is undone apart. */
const SEND_AFTER_MS = 600;
const NEW_UNDO_AFTER_MS = 2000;
const MOST_UNDOS = 200;

/**
 * An edit. It runs again on every newer document until it is stored, so it finds things by id, and
 * running it twice must be the same as once.
 */
export type Change<Doc> = (document: Doc) => Doc;

export interface EditOptions {
  /** Names what the edit sets. A later edit with the same key makes it needless. */
  key?: string;
  /** More is likely to follow, as in typing. */
  ongoing?: boolean;
}

interface Job<Doc> {
  key?: string;

  change?: Change<Doc>;
  send(): Promise<StudioOutcome | undefined>;
  finish?(outcome?: StudioOutcome): void;
  refusal?: Diagnostic;
}

type Source<Doc> = Pick<EditorProps<Doc>, "document" | "version" | "studio">;

const applied = <Doc>(jobs: Job<Doc>[], document: Doc) =>
  jobs.reduce((edited, job) => job.change?.(edited) ?? edited, document);

/** One person's edits to a document: shown at once, stored in order, and theirs to undo. */
export class EditQueue<Doc> {
  readonly state;
  private jobs: Job<Doc>[] = [];
  private sending?: Job<Doc>;
  private draining?: Promise<void>;
  private timer?: ReturnType<typeof setTimeout>;
  private undos: Step<Doc>[][] = [];
  private redos: Step<Doc>[][] = [];
  private gesture?: { key?: string; until: number };

  constructor(private stored: Source<Doc>) {
    this.state = new Store(this.describe(stored.document));
  }

  receive({ document, version, studio }: Source<Doc>) {
    this.stored = { ...this.stored, studio };
    if (version <= this.stored.version) return;
    this.stored = { document: reusing(this.state.get().document, document), version, studio };
    this.publish();
  }

  edit(change: Change<Doc>, { key, ongoing }: EditOptions = {}) {
    const from = this.state.get().document;
    const to = change(from);
    if (same(from, to)) return;
    const { gesture } = this;
    const continues = ongoing && gesture?.key === key && Date.now() < (gesture?.until ?? 0);
    const steps = (continues && this.undos.at(-1)) || this.record();
    const last = steps.at(-1);
    if (last && same(last.to, from)) last.to = to;
    else steps.push({ from, to });
    this.gesture = ongoing ? { key, until: Date.now() + NEW_UNDO_AFTER_MS } : undefined;
    const waiting = this.jobs.at(-1) === this.sending ? undefined : this.jobs.at(-1);
    if (key) this.drop((job) => job.key === key && (job === waiting || !!job.refusal));
    this.enqueue({ key, change, send: () => this.sendChange(change) }, ongoing);
  }

  /**
   * Runs one of the vertical's operations. `params` is asked again for each newer document.
   * `taken` copies what the operation touches from its result, leaving out anyone else's work.
   */
  invoke(op: string, params: (document: Doc) => object, taken: (from: Doc, result: Doc) => Doc) {
    const steps = this.record();
    const send = async () => {
      const { document: from, version, studio } = this.stored;
      const outcome = await this.caughtUp(studio("invoke", { op, params: params(from) }, version));
      if (outcome.status === "ok") steps.push({ from, to: taken(from, this.stored.document) });
      if (outcome.status === "failed") this.undos = this.undos.filter((other) => other !== steps);
      return outcome;
    };
    return new Promise<StudioOutcome | undefined>((finish) => this.enqueue({ send, finish }));
  }

  /** False if someone has since changed the same thing, which then stays as they left it. */
  undo = () => this.travel(this.undos, this.redos, reversed);

  redo = () => this.travel(this.redos, this.undos, (steps) => steps);

  retry = () => {
    for (const job of this.jobs) job.refusal = undefined;
    this.publish();
    this.flush();
  };

  discard = () => {
    this.drop((job) => !!job.refusal);
    this.publish();
  };

  /** Sends what is waiting, and resolves when all of it is stored or refused. */
  flush = () => {
    clearTimeout(this.timer);
    this.timer = undefined;
    const next = this.jobs.find((job) => !job.refusal);
    this.draining ??= next && this.run(next);
    return this.draining ?? Promise.resolve();
  };

  private travel(source: Step<Doc>[][], target: Step<Doc>[][], direct: typeof reversed<Doc>) {
    const steps = source.pop();
    if (!steps) return true;
    this.gesture = undefined;
    if (!replay(direct(steps), this.state.get().document)) {
      this.publish();
      return false;
    }
    target.push(steps);
    // Refused edits are on screen but not stored, so they go again along with their undoing.
    const refused = this.jobs.filter((job) => job.refusal);
    const change = (document: Doc) => {
      const shown = applied(refused, document);
      return replay(direct(steps), shown) ?? shown;
    };
    this.drop((job) => refused.includes(job));
    this.enqueue({ change, send: () => this.sendChange(change) });
    return true;
  }

  private record() {
    const steps: Step<Doc>[] = [];
    this.undos = [...this.undos.slice(1 - MOST_UNDOS), steps];
    this.redos = [];
    this.gesture = undefined;
    return steps;
  }

  private enqueue(job: Job<Doc>, later = false) {
    this.jobs.push(job);
    this.publish();
    clearTimeout(this.timer);
    if (later) this.timer = setTimeout(this.flush, SEND_AFTER_MS);
    else this.flush();
  }

  private async run(job: Job<Doc>): Promise<void> {
    this.sending = job;
    let outcome = await job.send();
    while (outcome?.status === "stale") outcome = await job.send();
    // One that had nothing to send may build on a refused one, and then it shares its fate.
    const refusal = outcome
      ? outcome.status === "failed" && outcome.diagnostics[0]
      : this.state.get().refusal;
    // A refused change stays on screen, so that nothing that was typed is lost.
    const outdone = job.key && this.jobs.findLast(({ key }) => key === job.key) !== job;
    if (refusal && job.change && !outdone) job.refusal = refusal;
    else this.drop((other) => other === job);
    this.sending = this.draining = undefined;
    this.publish();
    job.finish?.(outcome);
    if (this.timer === undefined) await this.flush();
  }

  private async sendChange(change: Change<Doc>) {
    const { document, version, studio } = this.stored;
    const patch = patchBetween(document, change(document));
    return patch.length ? this.caughtUp(studio("applyEdit", { patch }, version)) : undefined;
  }

  /** An editor that has been closed passes on no more documents, but its edits must still land. */
  private async caughtUp(call: Promise<StudioOutcome>) {
    const outcome = await call;
    if (outcome.status === "failed" || outcome.version <= this.stored.version) return outcome;
    const read = await this.stored.studio("getDocument");
    if (read.status !== "ok") return outcome.status === "ok" ? outcome : read;
    this.receive({
      ...this.stored,
      document: JSON.parse(String(read.result)),
      version: read.version,
    });
    return outcome;
  }

  private drop(unwanted: (job: Job<Doc>) => boolean) {
    this.jobs = this.jobs.filter((job) => !unwanted(job));
  }

  private publish() {
    const edited = applied(this.jobs, this.stored.document);
    this.state.set(this.describe(reusing(this.state.get().document, edited)));
  }

  private describe(document: Doc) {
    return {
      document,
      unsaved: this.jobs.length > 0,
      refusal: this.jobs.find((job) => job.refusal)?.refusal,
      canUndo: this.undos.length > 0,
      canRedo: this.redos.length > 0,
    };
  }
}
