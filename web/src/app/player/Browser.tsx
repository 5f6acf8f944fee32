import { Inbox, Plus, Search, SearchX } from "lucide-react";
import { useEffect, useState } from "react";
import { caption, isText } from "../../data/fields";
import type { Described } from "../../data/replies";
import { Button } from "../../ui/Button";
import { EmptyState } from "../../ui/Notice";
import { useCommonStrings } from "../../ui/strings";
import { useApp } from "./context";
import { RowDialog } from "./RowDialog";
import { Rows } from "./Rows";
import { useStrings } from "./strings";
import { type Choice, useFilters, useOrders } from "./views";

const TYPING_MS = 200;

/** One entity's tab: its rows, and the means to find and add them. */
export function Browser({ entity }: { entity: Described }) {
  const [t, common] = [useStrings(), useCommonStrings()];
  const app = useApp();
  const [typed, setTyped] = useState("");
  const search = useSettled(typed.trim());
  const [order, orderMenu] = useMenu(t.sort, useOrders(entity, app));
  const [where, filterMenu, unfilter] = useMenu(t.filter, useFilters(entity, app));
  const [adding, setAdding] = useState(false);
  const [added, setAdded] = useState<number>();
  const { read, create } = entity.actions;

  const showAll = () => {
    setTyped("");
    unfilter();
  };
  const add = create && (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      {common.add}
    </Button>
  );
  const nothing =
    search || Object.keys(where).length ? (
      <EmptyState icon={SearchX} title={t.noMatch}>
        <Button onClick={showAll}>{t.showAll}</Button>
      </EmptyState>
    ) : (
      <EmptyState icon={Inbox} title={t.empty} text={create && t.addFirst} />
    );

  return (
    <section className="app-browser" aria-label={caption(entity)}>
      {read ? (
        <>
          <div className="app-tools">
            {entity.fields.some(isText) && (
              <label className="app-search">
                <Search />
                <input
                  type="search"
                  className="input"
                  aria-label={t.search}
                  placeholder={t.search}
                  maxLength={200}
                  value={typed}
                  onChange={(event) => setTyped(event.target.value)}
                />
              </label>
            )}
            {add}
          </div>
          <div className="app-menus">
            {orderMenu}
            {filterMenu}
            {read === "own" && <span>{t.onlyOwn}</span>}
          </div>
          <Rows
            entity={entity}
            where={where}
            search={search}
            order={order}
            added={added}
            nothing={nothing}
          />
        </>
      ) : (
        <div role="status">
          <EmptyState icon={Inbox} title={added ? t.added : caption(entity)} text={t.unlisted}>
            {add}
          </EmptyState>
        </div>
      )}
      {adding && (
        <RowDialog
          entity={entity}
          title={t.addTo(caption(entity))}
          onSaved={(id) => {
            setAdded(id);
            showAll();
          }}
          onClose={() => setAdding(false)}
        />
      )}
    </section>
  );
}

function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), text ? TYPING_MS : 0);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/** The chosen value, the menu that chooses it, and a way back to the first. */
function useMenu<T>(label: string, choices: [Choice<T>, ...Choice<T>[]]) {
  const [key, setKey] = useState("");
  const chosen = choices.find((choice) => choice.key === key) ?? choices[0];
  const menu = choices.length > 1 && (
    <select
      className="input"
      aria-label={label}
      value={chosen.key}
      onChange={(event) => setKey(event.target.value)}
    >
      {choices.map((choice) => (
        <option key={choice.key} value={choice.key}>
          {choice.label}
        </option>
      ))}
    </select>
  );
  return [chosen.value, menu, () => setKey("")] as const;
}
