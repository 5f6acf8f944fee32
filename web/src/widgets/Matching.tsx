import { Check, RotateCcw } from "lucide-react";
import { useState } from "react";
import { ACCENTS, paint } from "../canvas/model";
import { InlineMarkdown } from "../markdown/Markdown";
import { Button } from "../ui";
import { indexOfPart, Note, solves, useActions, useParts, type WidgetAction } from "./acting";
import { Footer } from "./Footer";
import type { Pair } from "./model";
import { shuffled, swapped } from "./shuffle";
import { useStrings } from "./strings";

type Side = keyof Pair;

interface Game {
  round: number;
  /** Whose back is on each row. The fronts stay in order. */
  backs: number[];
  matchedRows: number[];
  /** The row chosen on each side. With both, they do not match. */
  chosen: Partial<Record<Side, number>>;
}

const dealt = (count: number, round: number): Game => ({
  round,
  backs: shuffled(count, round),
  matchedRows: [],
  chosen: {},
});

/** The back moves across from its front. */
function joined(game: Game, row: number, back: number): Game {
  if (game.matchedRows.includes(row)) return game;
  const backs = swapped(game.backs, back, row);
  return { ...game, backs, matchedRows: [...game.matchedRows, row], chosen: {} };
}

function choosing(game: Game, pairs: Pair[], side: Side, row: number): Game {
  if (game.matchedRows.includes(row)) return game;
  const before = Object.keys(game.chosen).length === 1 ? game.chosen : {};
  if (before[side] === row) return { ...game, chosen: {} };
  const chosen = { ...before, [side]: row };
  const back = game.backs[chosen.back ?? -1];
  if (chosen.front === undefined || back === undefined) return { ...game, chosen };
  const fits = pairs[back]?.back === pairs[chosen.front]?.back;
  return fits ? joined(game, chosen.front, back) : { ...game, chosen };
}

/** Where two backs read alike, a row's own may have been given to another. */
function revealed(game: Game, pairs: Pair[], row: number): Game {
  const back = game.backs.find(
    (each, at) => !game.matchedRows.includes(at) && pairs[each]?.back === pairs[row]?.back,
  );
  return back === undefined ? game : joined(game, row, back);
}

export function Matching({ pairs, actions }: { pairs: Pair[]; actions: WidgetAction[] }) {
  const [t, part] = [useStrings(), useParts()];
  const [game, setGame] = useState(() => dealt(pairs.length, 0));
  const { backs, matchedRows, chosen } = game;
  const reveal = (rows: number[]) =>
    setGame((before) => rows.reduce((next, row) => revealed(next, pairs, row), before));
  const solve = () => reveal([...pairs.keys()]);
  const restart = () => setGame(({ round }) => dealt(pairs.length, round + 1));

  useActions(actions, (action) => {
    const row = indexOfPart(action, pairs.length);
    if (solves(action) !== undefined) (solves(action) ? solve : restart)();
    else if (action.type === "widget_reveal" && row !== undefined) reveal([row]);
  });

  const done = matchedRows.length === pairs.length;
  const missed = chosen.front !== undefined && chosen.back !== undefined;
  const progress = matchedRows.length ? t.matched(matchedRows.length, pairs.length) : t.matchHint;
  const tile = (side: Side, pair: number, row: number) => {
    const matched = matchedRows.includes(row);
    const style = { gridRow: row + 1, "--tint": paint(ACCENTS[row % ACCENTS.length] ?? null) };
    return (
      <button
        key={`${side}${pair}`}
        type="button"
        className="widget-tile"
        style={style}
        data-side={side}
        data-matched={matched}
        data-right={missed && chosen[side] === row ? false : undefined}
        aria-pressed={!missed && chosen[side] === row}
        aria-disabled={matched}
        onClick={() => setGame(choosing(game, pairs, side, row))}
        {...(side === "front" && part(`pair-${pair + 1}`))}
      >
        <span className="widget-words">
          <span>
            <InlineMarkdown text={pairs[pair]?.[side] ?? ""} />
          </span>
          {side === "front" && <Note part={`pair-${pair + 1}`} />}
        </span>
        {matched && side === "back" && <Check />}
      </button>
    );
  };
  return (
    <>
      <div className="widget-body">
        <div className="widget-pairs">
          {pairs.map((_, row) => tile("front", row, row))}
          {backs.map((pair, row) => tile("back", pair, row))}
        </div>
      </div>
      <Footer status={done ? t.allMatched : missed ? t.mismatch : progress} done={done}>
        <Button
          variant={done ? "secondary" : "ghost"}
          icon={done ? RotateCcw : undefined}
          onClick={done ? restart : solve}
        >
          {done ? t.again : t.showAnswer}
        </Button>
      </Footer>
    </>
  );
}
