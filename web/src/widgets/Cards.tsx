import { Check, ChevronLeft, ChevronRight, RefreshCw, RotateCcw } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { movedIndex } from "../lib/keys";
import { InlineMarkdown } from "../markdown/Markdown";
import { Button, IconButton } from "../ui";
import { indexOfPart, Note, useActions, useParts, type WidgetAction } from "./acting";
import { Footer } from "./Footer";
import type { Pair } from "./model";
import { useStrings } from "./strings";

export function Cards({ pairs, actions }: { pairs: Pair[]; actions: WidgetAction[] }) {
  const [t, part] = [useStrings(), useParts()];
  const [{ index, flipped }, setShown] = useState({ index: 0, flipped: false });
  const [known, setKnown] = useState<number[]>([]);
  const show = (next: number, turned = false) =>
    setShown({ index: (next + pairs.length) % pairs.length, flipped: turned });

  /** The cards that are not known yet come round again. */
  const judge = (knew: boolean) => {
    const now = [...known.filter((each) => each !== index), ...(knew ? [index] : [])];
    const ahead = pairs.map((_, step) => (index + step + 1) % pairs.length);
    setKnown(now);
    show(ahead.find((each) => !now.includes(each)) ?? 0);
  };
  const moveByKey = (event: KeyboardEvent) => {
    const next = movedIndex(event.key, index, pairs.length, "x");
    if (next === undefined) return;
    event.preventDefault();
    show(next);
  };

  useActions(actions, (action) => {
    const state = action.type === "widget_setState" ? action.state : {};
    const card = indexOfPart(action, pairs.length) ?? Number(state.card) - 1;
    const turned = action.type === "widget_reveal" || state.flipped === true;
    setShown((before) => {
      const next = pairs[card] ? card : before.index;
      const stays = next === before.index && state.flipped === undefined;
      return { index: next, flipped: turned || (stays && before.flipped) };
    });
  });

  const done = known.length === pairs.length;
  const face = (side: keyof Pair) => (
    <span
      key={side + index}
      className="widget-face"
      data-side={side}
      aria-hidden={flipped === (side === "front")}
    >
      <span className="widget-face-words">
        <InlineMarkdown text={pairs[index]?.[side] ?? ""} />
      </span>
      <Note part={`card-${index + 1}`} />
      <span className="widget-turn">
        <RefreshCw />
        {t.turnOver}
      </span>
    </span>
  );
  return (
    <>
      <div className="widget-body widget-deck">
        <IconButton icon={ChevronLeft} label={t.previousCard} onClick={() => show(index - 1)} />
        <button
          type="button"
          className="widget-card"
          aria-live="polite"
          data-flipped={flipped}
          onClick={() => show(index, !flipped)}
          onKeyDown={moveByKey}
          {...part(`card-${index + 1}`)}
        >
          {face("front")}
          {face("back")}
        </button>
        <IconButton icon={ChevronRight} label={t.nextCard} onClick={() => show(index + 1)} />
        <div className="widget-dots" aria-hidden>
          {[...pairs.keys()].map((each) => (
            <i key={each} data-current={each === index} data-known={known.includes(each)} />
          ))}
        </div>
      </div>
      <Footer status={done ? t.allKnown : t.cardOf(index + 1, pairs.length)} done={done}>
        {!done && <Button onClick={() => judge(false)}>{t.notYet}</Button>}
        <Button
          variant={done ? "secondary" : "primary"}
          icon={done ? RotateCcw : Check}
          onClick={() => (done ? setKnown([]) : judge(true))}
        >
          {done ? t.again : t.knewIt}
        </Button>
      </Footer>
    </>
  );
}
