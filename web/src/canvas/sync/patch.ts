import { byId, DERIVED, type Item, isItems, records, same } from "./json";

export type Operation =
  | { op: "add" | "replace"; path: string; value: unknown }
  | { op: "remove"; path: string }
  | { op: "move"; from: string; path: string };

/** The RFC 6902 patch that turns one document into another. */
export function patchBetween(before: unknown, after: unknown, path = ""): Operation[] {
  if (same(before, after)) return [];
  if (isItems(before) && isItems(after)) return patchItems(before, after, path);
  const [was, now] = records(before, after) ?? [];
  if (!was || !now) return [{ op: "replace", path, value: after }];
  return Object.keys(was)
    .filter((key) => !DERIVED.has(key))
    .flatMap((key) => patchBetween(was[key], now[key], `${path}/${key}`));
}

function patchItems(before: Item[], after: Item[], path: string) {
  const wanted = byId(after);
  const list = before.filter(({ id }) => wanted.has(id));
  const patch: Operation[] = before
    .flatMap(({ id }, index): Operation[] =>
      wanted.has(id) ? [] : [{ op: "remove", path: `${path}/${index}` }],
    )
    .reverse();
  after.forEach((item, index) => {
    const here = `${path}/${index}`;
    const from = list.findIndex(({ id }) => id === item.id);
    const [old] = from < 0 ? [] : list.splice(from, 1);
    list.splice(index, 0, item);
    if (old && from !== index) patch.push({ op: "move", from: `${path}/${from}`, path: here });
    if (old) patch.push(...patchBetween(old, item, here));
    else patch.push({ op: "add", path: here, value: item });
  });
  return patch;
}
