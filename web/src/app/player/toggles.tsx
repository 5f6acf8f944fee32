// What a row's card changes with one press. Each shows its result before the server has answered.
import { ChevronUp } from "lucide-react";
import { useRef, useState } from "react";
import { caption } from "../../data/fields";
import type { DataField, Row } from "../../data/model";
import type { Described } from "../../data/replies";
import { may, useApp, write } from "./context";
import type { Entry } from "./related";
import { useStrings } from "./strings";

type Run = (action: () => Promise<unknown>) => Promise<void>;

/** What was last pressed, until its write fails or a `row` is loaded after it has succeeded. */
function useToggle(stored: boolean, row: Row, run: Run, store: (on: boolean) => Promise<unknown>) {
  const [guess, setGuess] = useState<{ on: boolean; until?: Row }>();
  const latest = useRef(row);
  const queue = useRef(Promise.resolve());
  latest.current = row;
  const on = guess && (guess.until ?? row) === row ? guess.on : stored;
  const toggle = () => {
    const mine = { on: !on };
    const settle = (next?: typeof guess) => setGuess((now) => (now === mine ? next : now));
    const attempt = () =>
      store(mine.on).then(
        () => settle({ ...mine, until: latest.current }),
        (error) => {
          settle();
          throw error;
        },
      );
    setGuess(mine);
    // In turn, so that two quick presses end as the second left it.
    queue.current = queue.current.then(() => run(attempt));
  };
  return [on, toggle] as const;
}

interface TickProps {
  entity: Described;
  field: DataField;
  row: Row;
  disabled: boolean;
  run: Run;
}

export function Tick({ entity, field, row, disabled, run }: TickProps) {
  const [on, toggle] = useToggle(row[field.name] === true, row, run, (value) =>
    write("update", entity, { id: row.id, values: { [field.id]: value } }),
  );
  return (
    <label className="app-tick">
      <input
        type="checkbox"
        className="datum-tick"
        checked={on}
        disabled={disabled}
        onChange={toggle}
      />
      {caption(field)}
    </label>
  );
}

interface VoteProps {
  vote: Entry["votes"][number];
  row: Row;
  name: string;
  /** Then each says which kind it is. */
  several: boolean;
  run: Run;
}

export function Vote({ vote, row, name, several, run }: VoteProps) {
  const t = useStrings();
  const app = useApp();
  const { entity, field, count, mine } = vote;
  const cast = useRef<number>(undefined);
  const stored = entity.actions.read ? mine !== undefined : cast.current !== undefined;
  const [on, toggle] = useToggle(stored, row, run, async (wanted) => {
    if (wanted) {
      cast.current = (await write("create", entity, { values: { [field.id]: row.id } })).id;
    } else {
      // Ids only rise, so the higher is the one that stands, whichever page cast it.
      await write("delete", entity, { id: Math.max(mine ?? 0, cast.current ?? 0) });
      cast.current = undefined;
    }
  });
  const total = count === undefined ? "" : count + Number(on) - Number(stored);
  const label = several ? `${caption(entity)}: ${name}` : t.vote(name);
  return (
    <button
      type="button"
      className="app-vote"
      aria-label={`${label} ${total}`}
      aria-pressed={on}
      disabled={!may(app, on ? "delete" : "create", entity, { createdBy: app.you })}
      onClick={toggle}
    >
      <ChevronUp />
      {total}
      {several && <small className="truncate">{caption(entity)}</small>}
    </button>
  );
}
