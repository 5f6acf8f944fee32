import { Check, ChevronDown, ChevronUp, GripVertical, RotateCcw, X } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { InlineMarkdown } from "../markdown/Markdown";
import { Button, IconButton } from "../ui";
import { indexOfPart, Note, solves, useActions, useParts, type WidgetAction } from "./acting";
import { Footer } from "./Footer";
import { moved, shuffled, swapped } from "./shuffle";
import { useStrings } from "./strings";
import { useDragging } from "./useDragging";

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export function Ordering({ items, actions }: { items: string[]; actions: WidgetAction[] }) {
  const [t, part] = [useStrings(), useParts()];
  const [round, setRound] = useState(0);
  const [order, setOrder] = useState(() => shuffled(items.length, round));
  const [checked, setChecked] = useState(false);
  const [movedTo, setMovedTo] = useState<number>();

  const arrange = (next: typeof order, check: boolean) => {
    setOrder(next);
    setChecked(check);
    setMovedTo(undefined);
  };
  const solve = () => arrange([...items.keys()], true);
  const restart = () => {
    arrange(shuffled(items.length, round + 1), false);
    setRound(round + 1);
  };
  const move = (from: number, to: number) => {
    if (to < 0 || to >= items.length) return;
    arrange(moved(order, order[from] as number, to), false);
    setMovedTo(to);
  };
  const moveByKey = (event: KeyboardEvent, place: number) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    move(place, place + step);
  };
  const draggable = useDragging(move);

  useActions(actions, (action) => {
    const item = indexOfPart(action, items.length);
    if (solves(action) !== undefined) (solves(action) ? solve : restart)();
    else if (action.type === "widget_reveal" && item !== undefined)
      setOrder((before) => swapped(before, item, item));
  });

  const right = order.map((item, place) => items[item] === items[place]);
  const done = checked && right.every(Boolean);
  const verdict = done ? t.ordered : t.inPlace(right.filter(Boolean).length, items.length);
  const guidance = movedTo === undefined ? t.orderHint : t.movedTo(movedTo + 1, items.length);
  return (
    <>
      <div className="widget-body">
        <ol className="widget-order">
          {order.map((item, place) => (
            <li
              key={item}
              className="widget-tile"
              // biome-ignore lint/a11y/noNoninteractiveTabindex: The arrow keys move the row itself.
              tabIndex={0}
              data-right={checked ? right[place] : undefined}
              onKeyDown={(event) => moveByKey(event, place)}
              {...part(`item-${item + 1}`)}
              {...draggable(place)}
            >
              <span className="widget-grip">
                <GripVertical />
                <span className="widget-badge">
                  {!checked ? (
                    place + 1
                  ) : right[place] ? (
                    <Check aria-label={t.right} />
                  ) : (
                    <X aria-label={t.wrong} />
                  )}
                </span>
              </span>
              <span className="widget-words">
                <span>
                  <InlineMarkdown text={items[item] ?? ""} />
                </span>
                <Note part={`item-${item + 1}`} />
              </span>
              <IconButton
                icon={ChevronUp}
                label={t.moveUp}
                tabIndex={-1}
                disabled={place === 0}
                onClick={() => move(place, place - 1)}
              />
              <IconButton
                icon={ChevronDown}
                label={t.moveDown}
                tabIndex={-1}
                disabled={place === items.length - 1}
                onClick={() => move(place, place + 1)}
              />
            </li>
          ))}
        </ol>
      </div>
      <Footer status={checked ? verdict : guidance} done={done}>
        {checked && !done && (
          <Button variant="ghost" onClick={solve}>
            {t.showAnswer}
          </Button>
        )}
        <Button
          variant={done ? "secondary" : "primary"}
          icon={done ? RotateCcw : undefined}
          onClick={done ? restart : () => setChecked(true)}
        >
          {done ? t.again : t.check}
        </Button>
      </Footer>
    </>
  );
}
