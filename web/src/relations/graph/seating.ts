import type { Graph } from "../../api/types";

const RING_SPACING = 90;
/** In a larger cast the search would be felt, and no order would spare it crossings. */
const MOST_UNTANGLED = 20;

/**
 * Where each agent starts before the forces act: on a ring, with its cluster and beside those it
 * knows. The forces cannot undo a tangle, and this way the same graph always settles alike.
 */
export function seating({ clusters, edges }: Graph) {
  const grouped = clusters.flatMap(({ members }) => members);
  const order = grouped.length > MOST_UNTANGLED ? grouped : untangled(grouped, edges);
  const radius = RING_SPACING * Math.sqrt(order.length);
  return order.map((id, seat) => {
    const angle = (2 * Math.PI * seat) / order.length;
    return { id, x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
  });
}

/** Moves one agent at a time to another seat, for as long as that shortens the edges. */
function untangled(order: string[], edges: Graph["edges"]): string[] {
  const length = (seats: string[]) =>
    edges.reduce((sum, { from, to }) => {
      const apart = Math.abs(seats.indexOf(from) - seats.indexOf(to));
      return sum + Math.min(apart, seats.length - apart);
    }, 0);
  const now = length(order);
  const better = order
    .flatMap((id, from) => order.map((_, to) => order.toSpliced(from, 1).toSpliced(to, 0, id)))
    .find((seats) => length(seats) < now);
  return better ? untangled(better, edges) : order;
}
