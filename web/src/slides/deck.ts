import type { components } from "../canvas/schema";

export type Deck = components["schemas"]["Deck"];
