import type { RelationshipChange } from "../api/types";

/** One thing that happened: a single change, or all the pairs of a consensus. */
export type Happening = [RelationshipChange, ...RelationshipChange[]];

/** In the order given. A consensus stands where its first pair does. */
export function happenings(changes: RelationshipChange[]): Happening[] {
  const all: Happening[] = [];
  const consensusAt = new Map<number, Happening>();
  for (const change of changes) {
    const shared = change.type === "chat.consensus";
    const begun = shared && consensusAt.get(change.timestamp);
    if (begun) {
      begun.push(change);
      continue;
    }
    const happening: Happening = [change];
    all.push(happening);
    if (shared) consensusAt.set(change.timestamp, happening);
  }
  return all;
}

export const involved = (happening: Happening) => [
  ...new Set(happening.flatMap(({ from, to }) => [from, to])),
];

/** How far each dimension moved. Of several pairs the furthest counts: others met their bound. */
export function moves(changes: RelationshipChange[]): [dimension: string, by: number][] {
  const furthest = new Map<string, number>();
  for (const { dimensionChanges } of changes)
    for (const [name, { before, after }] of Object.entries(dimensionChanges))
      if (Math.abs(after - before) > Math.abs(furthest.get(name) ?? 0))
        furthest.set(name, after - before);
  return [...furthest];
}

/** What a folded notice shows: the first few, and every change of type. */
export const foremost = (all: Happening[], few: number) =>
  all.filter((happening, place) => place < few || happening.some(({ retyping }) => retyping));

export const keyOf = ([{ timestamp, type, from, to, messageId }]: Happening) =>
  [timestamp, type, from, to, messageId].join(" ");
