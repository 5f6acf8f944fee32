import type { GraphEdge } from "../api/types";

/** One event moves valence by about .004, and a lifetime of agreement takes it to only .04. */
const TELLING_VALENCE = 0.015;
/** Under what one disagreement leaves, so that it shows until time has worn it away. */
const LEAST_FRICTION = 0.01;

type Felt = Pick<GraphEdge, "dimensions" | "valence">;

const valueIn = ({ dimensions }: Felt, name: string) =>
  dimensions.find(({ type }) => type === name)?.value ?? 0;

/** Rivalry and distrust together, from 0 to 1. */
export function friction(edge: Felt): number {
  const sum = Math.max(0, valueIn(edge, "rivalry")) + Math.max(0, -valueIn(edge, "trust"));
  return sum < LEAST_FRICTION ? 0 : Math.min(1, sum);
}

/**
 * What an edge's colour says, from −1 (at odds) to 1 (in accord). It is valence, magnified.
 * A disagreement raises valence too, so friction pulls the other way, hardest at first.
 */
export function accord(edge: Felt): number {
  const heat = friction(edge) ** 0.25;
  const net = Math.tanh(edge.valence / TELLING_VALENCE) * (1 - heat) - heat;
  return Math.sign(net) * Math.sqrt(Math.abs(net));
}

/** How near the two stand in the graph, from −1 to 1. */
export const closeness = (edge: Felt) => Math.max(0, valueIn(edge, "trust")) - friction(edge);
