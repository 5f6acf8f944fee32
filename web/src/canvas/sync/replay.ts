import { byId, DERIVED, type Item, isItems, records, same } from "./json";

/** A change, as the document on either side of it. */
export interface Step<Doc> {
  from: Doc;
  to: Doc;
}

class Conflict extends Error {}

/**
 * Makes the same changes in a document that others may have edited since. If they edited the very
 * things that the steps touch, their work stands and the result is `undefined`.
 */
export function replay<Doc>(steps: Step<Doc>[], document: Doc): Doc | undefined {
  try {
    return steps.reduce((current, { from, to }) => merge(from, to, current) as Doc, document);
  } catch (error) {
    if (error instanceof Conflict) return undefined;
    throw error;
  }
}

export const reversed = <Doc>(steps: Step<Doc>[]) =>
  steps.map(({ from, to }) => ({ from: to, to: from })).reverse();

function merge(from: unknown, to: unknown, current: unknown): unknown {
  if (same(from, to) || same(current, to)) return current;
  if (isItems(from) && isItems(to) && isItems(current)) return mergeItems(from, to, current);
  const [was, wanted] = records(from, to) ?? [];
  const [, now] = records(from, current) ?? [];
  if (was && wanted && now) {
    const field = (key: string) =>
      DERIVED.has(key) ? wanted[key] : merge(was[key], wanted[key], now[key]);
    return Object.fromEntries(Object.keys(now).map((key) => [key, field(key)]));
  }
  if (same(current, from)) return to;
  throw new Conflict();
}

function mergeItems(from: Item[], to: Item[], current: Item[]) {
  const [was, wanted, now] = [byId(from), byId(to), byId(current)];
  const list = inOrder(from, to, current).flatMap(
    (item) => (merge(was.get(item.id), wanted.get(item.id), item) as Item | undefined) ?? [],
  );
  let place = 0;
  for (const item of to) {
    if (now.has(item.id)) place = list.findIndex(({ id }) => id === item.id) + 1;
    else if (!was.has(item.id)) list.splice(place++, 0, item);
    else if (!same(was.get(item.id), item)) throw new Conflict();
  }
  return list;
}

/** `current`, with the items that all three lists have rearranged as the step rearranged them. */
function inOrder(from: Item[], to: Item[], current: Item[]) {
  const [was, wanted, now] = [byId(from), byId(to), byId(current)];
  const shared = ({ id }: Item) => was.has(id) && wanted.has(id) && now.has(id);
  const order = (items: Item[]) => items.filter(shared).map(({ id }) => id);
  const ids = merge(order(from), order(to), order(current)) as string[];
  return current.map((item) => (shared(item) && now.get(ids.shift() ?? "")) || item);
}
