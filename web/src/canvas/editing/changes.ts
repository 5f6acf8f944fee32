import { randomId } from "../../lib/ids";
import type { Slide, SlideElement } from "../model";

export type Fields = Partial<SlideElement>;
export type Layer = "front" | "forward" | "backward" | "back";

const COPY_OFFSET = 16;

/** Sets fields of elements, by their ids. */
export const withFields = (fields: Map<string, Fields>) => (slide: Slide) => ({
  ...slide,
  elements: slide.elements.map(
    (element) => ({ ...element, ...fields.get(element.id) }) as SlideElement,
  ),
});

export const without = (ids: string[]) => (slide: Slide) => ({
  ...slide,
  elements: slide.elements.filter(({ id }) => !ids.includes(id)),
});

/** Puts on top those that the slide lacks. */
export const including = (added: SlideElement[]) => (slide: Slide) => {
  const missing = added.filter(({ id }) => !slide.elements.some((element) => element.id === id));
  return { ...slide, elements: [...slide.elements, ...missing] };
};

/** Copies belong to no layout, and stand clear of whatever is in their place on `slide`. */
export function copiesFor(slide: Slide, originals: SlideElement[]): SlideElement[] {
  const [first] = originals;
  const taken = (shift: number) =>
    slide.elements.some(({ x, y }) => first && x === first.x + shift && y === first.y + shift);
  let shift = 0;
  while (taken(shift)) shift += COPY_OFFSET;
  return originals.map((element) => ({
    ...element,
    id: randomId(),
    slot: null,
    x: element.x + shift,
    y: element.y + shift,
  }));
}

/** Moves items to just before the one with the id `next`, or without one, to the end. */
export function movedBefore<T extends { id: string }>(items: T[], ids: string[], next?: string) {
  const rest = items.filter(({ id }) => !ids.includes(id));
  const index = next === undefined ? rest.length : rest.findIndex(({ id }) => id === next);
  const moved = items.filter(({ id }) => ids.includes(id));
  return index < 0 ? items : rest.toSpliced(index, 0, ...moved);
}

export function layered({ elements }: Slide, ids: string[], layer: Layer) {
  const rest = elements.filter(({ id }) => !ids.includes(id));
  const below = elements.findIndex(({ id }) => ids.includes(id));
  const index = { front: rest.length, forward: below + 1, backward: below - 1, back: 0 }[layer];
  const next = rest[Math.max(index, 0)]?.id;
  return (slide: Slide) => ({ ...slide, elements: movedBefore(slide.elements, ids, next) });
}
