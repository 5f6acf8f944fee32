import type { Slide } from "../canvas/model";
import type { components } from "../canvas/schema";
import type { Editing, Shape } from "./useParts";

export type Deck = components["schemas"]["Deck"];
export type DeckEditing = Editing<Deck, Slide>;

export const DECK: Shape<Deck, Slide> = {
  parts: (deck) => deck.slides,
  withParts: (deck, slides) => ({ ...deck, slides }),
  slideOf: (slide) => slide,
  onSlide: (slide, change) => change(slide),
};
