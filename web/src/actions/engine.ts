import type { Action, ActionOf, Scene } from "../lesson/model";
import { Store } from "../lib/store";
import { type Board, EMPTY_BOARD } from "../whiteboard/board";
import type { WidgetAction } from "../widgets/WidgetView";
import { type Clip, Countdown } from "./clip";
import { HANDLERS, type Handler } from "./handlers";
import { withWiped } from "./history";
import type { Run } from "./run";

const EFFECT_MS = 5000;

export type Speech = ActionOf<"speech">;

export interface Effects {
  spotlight?: ActionOf<"spotlight">;
  laser?: ActionOf<"laser">;
}

/** What the actions so far have put before the class. */
export interface Shown {
  board: Board;
  widget: WidgetAction[];
  effects: Effects;
  /** The latest line. It stays after it has been said, and its clip does not. */
  line?: Speech;
  clip?: Clip;
}

/** What the engine needs of whoever runs it. */
export interface Host {
  scene(): Scene | undefined;
  /** Makes a line ready to be played. */
  voice(line: Speech): Clip;
  /** The video or audio of a slide's element. */
  media(elementId: string): HTMLMediaElement | null;
  /** Lasts until the discussion is declined. */
  invite(discussion: ActionOf<"discussion">, run: Run): Promise<void>;
}

const CLEAN: Shown = { board: EMPTY_BOARD, widget: [], effects: {} };

/** A newer server may send a type that this page does not know. */
const handlerOf = (action: Action) => HANDLERS[action.type] as Handler<Action> | undefined;

const marked = (shown: Shown, action: Action) => handlerOf(action)?.mark?.(shown, action) ?? shown;

const same = (a: Speech, b: Speech) => JSON.stringify(a) === JSON.stringify(b);

/** Performs actions, from a script and from live talk alike. */
export class Engine {
  readonly shown = new Store(CLEAN);
  /** The boards that have been wiped during this visit, oldest first. */
  readonly earlier = new Store<Board[]>([]);
  private ahead?: { line: Speech; clip: Clip };

  constructor(readonly host: Host) {}

  async perform(action: Action, run: Run) {
    await handlerOf(action)?.perform(action, this, run);
  }

  /** Shows at once what these actions would leave, beginning from nothing. */
  restore(past: Action[], line?: Speech) {
    this.keepBoard();
    this.shown.set({ ...past.reduce(marked, CLEAN), line });
  }

  /** Puts the board away, and leaves a clean and closed one. */
  wipe() {
    this.keepBoard();
    this.show({ board: EMPTY_BOARD });
  }

  mark(action: Action) {
    if (action.type === "wb_clear") this.keepBoard();
    this.shown.set(marked(this.shown.get(), action));
  }

  show(change: Partial<Shown>) {
    this.shown.set({ ...this.shown.get(), ...change });
  }

  /** Gets the next line ready while something else plays. */
  prepare(line: Speech | undefined) {
    if (line && this.ahead && same(line, this.ahead.line)) return;
    this.ahead?.clip.stop?.();
    this.ahead = line && { line, clip: this.host.voice(line) };
  }

  async say(line: Speech, run: Run) {
    this.prepare(line);
    const clip = this.ahead?.clip as Clip;
    this.ahead = undefined;
    this.show({ line, clip });
    await run.play(clip);
    this.show({ clip: undefined });
  }

  async point(effect: ActionOf<"spotlight" | "laser">, run: Run) {
    const effects = { ...this.shown.get().effects, [effect.type]: effect };
    this.show({ effects });
    await run.play(new Countdown(EFFECT_MS));
    if (this.shown.get().effects === effects) this.show({ effects: {} });
  }

  private keepBoard() {
    this.earlier.set(withWiped(this.earlier.get(), this.shown.get().board));
  }
}
