import { movedBefore } from "../canvas/editing/changes";
import type { Slide } from "../canvas/model";
import type { components } from "../canvas/schema";
import type { Change } from "../canvas/sync/EditQueue";

export type Deck = components["schemas"]["Deck"];

export const indexOf = (deck: Deck, id: string | null) =>
  deck.slides.findIndex((slide) => slide.id === id);

export const onSlide = (id: string, change: Change<Slide>) => (deck: Deck) => ({
  ...deck,
  slides: deck.slides.map((slide) => (slide.id === id ? change(slide) : slide)),
});

export const withoutSlide = (id: string) => (deck: Deck) => ({
  ...deck,
  slides: deck.slides.filter((slide) => slide.id !== id),
});

/** Where a slide goes to follow the one with this id, or if that is gone, to be last. */
export const placeAfter = (deck: Deck, id: string | null) =>
  indexOf(deck, id) + 1 || deck.slides.length;

export const withSlideAfter = (id: string | null, slide: Slide) => (deck: Deck) =>
  indexOf(deck, slide.id) < 0
    ? { ...deck, slides: deck.slides.toSpliced(placeAfter(deck, id), 0, slide) }
    : deck;

/** Takes a slide to what is now position `index`, counted without it. */
export function movedTo({ slides }: Deck, id: string, index: number) {
  const next = slides.filter((slide) => slide.id !== id)[Math.max(index, 0)]?.id;
  return (deck: Deck) => ({ ...deck, slides: movedBefore(deck.slides, [id], next) });
}

/** The first slide that differs, to show where an undo happened. */
export function changedSlide(before: Deck, after: Deck) {
  const known = new Set(before.slides);
  return after.slides.find((slide) => !known.has(slide));
}
