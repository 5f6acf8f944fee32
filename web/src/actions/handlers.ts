import type { Action, ActionOf } from "../lesson/model";
import { act, type Board, type BoardAction } from "../whiteboard/board";
import type { WidgetAction } from "../widgets/WidgetView";
import { Countdown } from "./clip";
import type { Engine, Shown } from "./engine";
import { Recording } from "./recording";
import type { Run } from "./run";

const VIDEO_MS = 5 * 60_000;

export interface Handler<A extends Action> {
  /** What it leaves behind. Seeking applies this alone, for each action that it passes over. */
  mark?(shown: Shown, action: A): Shown;
  /** Does it, mark and all, and takes as long as it blocks. */
  perform(action: A, engine: Engine, run: Run): Promise<void> | void;
}

function onBoard<A extends BoardAction>(
  blocks: number | ((action: A, before: Board) => number),
): Handler<A> {
  return {
    mark: (shown, action) => ({ ...shown, board: act(shown.board, action) }),
    async perform(action, engine, run) {
      const before = engine.shown.get().board;
      if (!before.open && action.type !== "wb_open" && action.type !== "wb_close")
        await engine.perform({ id: action.id, type: "wb_open" }, run);
      engine.mark(action);
      await run.wait(typeof blocks === "number" ? blocks : blocks(action, before));
    },
  };
}

const onWidget: Handler<WidgetAction> = {
  mark: (shown, action) => ({ ...shown, widget: [...shown.widget, action] }),
  perform(action, engine, run) {
    engine.mark(action);
    return run.wait(300);
  },
};

const pointing: Handler<ActionOf<"spotlight" | "laser">> = {
  perform(action, engine, run) {
    if (engine.host.scene()?.type === "slide") engine.point(action, run);
  },
};

/** What each action does, and for how many milliseconds. A new type needs only its row here. */
export const HANDLERS: { [T in Action["type"]]: Handler<ActionOf<T>> } = {
  speech: { perform: (action, engine, run) => engine.say(action, run) },
  spotlight: pointing,
  laser: pointing,
  play_video: {
    async perform({ elementId }, engine, run) {
      const media = engine.host.media(elementId);
      if (!media) return;
      media.currentTime = 0;
      await run.play(new Recording(media), new Countdown(VIDEO_MS));
    },
  },
  discussion: { perform: (action, engine, run) => engine.host.invite(action, run) },
  wb_open: onBoard(2000),
  wb_close: onBoard(700),
  wb_draw_text: onBoard(800),
  wb_draw_shape: onBoard(800),
  wb_draw_chart: onBoard(800),
  wb_draw_latex: onBoard(800),
  wb_draw_table: onBoard(800),
  wb_draw_line: onBoard(800),
  wb_draw_code: onBoard(({ code }) => Math.min(3000, 800 + 50 * code.split("\n").length)),
  wb_edit_code: onBoard(600),
  wb_delete: onBoard(300),
  wb_clear: onBoard((_, before) => Math.min(1400, 380 + 55 * before.drawings.length)),
  widget_highlight: onWidget,
  widget_annotation: onWidget,
  widget_reveal: onWidget,
  widget_setState: onWidget,
};
