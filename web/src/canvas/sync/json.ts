/** The server works these out after every edit, so they are never anyone's change. */
export const DERIVED = new Set(["fittedSize", "formula", "columnWidths", "rowHeights"]);

export type Fields = Record<string, unknown>;
export type Item = { id: string };

const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;

/** A list of slides or elements, whose members are known by their ids wherever they stand. */
export const isItems = (value: unknown): value is Item[] =>
  Array.isArray(value) && value.every((item) => isObject(item) && "id" in item);

export const byId = <T extends Item>(items: T[]) => new Map(items.map((item) => [item.id, item]));

function sameKeys(a: Fields, b: Fields) {
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => key in b);
}

/** Both as records, if they have the same fields and so can be compared one field at a time. */
export function records(a: unknown, b: unknown): [Fields, Fields] | undefined {
  return isObject(a) && isObject(b) && !Array.isArray(a) && sameKeys(a, b) ? [a, b] : undefined;
}

export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isObject(a) || !isObject(b) || !sameKeys(a, b)) return false;
  return Object.keys(a).every((key) => DERIVED.has(key) || same(a[key], b[key]));
}

/** `next`, made of the parts of `old` that have not changed, so that React can skip those. */
export function reusing<T>(old: unknown, next: T): T {
  if (old === next || !isObject(old) || !isObject(next)) return next;
  const known = isItems(old) ? byId(old) : undefined;
  const parts = Object.entries(next).map(([key, part]) => {
    const counterpart = known && isObject(part) ? known.get(String(part.id)) : old[key];
    return [key, reusing(counterpart, part)] as const;
  });
  if (sameKeys(old, next) && parts.every(([key, part]) => part === old[key])) return old as T;
  return (Array.isArray(next) ? parts.map(([, part]) => part) : Object.fromEntries(parts)) as T;
}
