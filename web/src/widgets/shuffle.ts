/**
 * The numbers below `count`, none in its own place (Sattolo's algorithm). The same `round` gives
 * the same order, so that a class sees what its presenter sees.
 */
export function shuffled(count: number, round: number): number[] {
  const order = Array.from({ length: count }, (_, index) => index);
  let seed = 7919 * (round + 1) + count;
  for (let last = count - 1; last > 0; last--) {
    seed = (seed * 48271) % 2147483647;
    const other = seed % last;
    [order[last], order[other]] = [order[other] as number, order[last] as number];
  }
  return order;
}

export const moved = (order: number[], item: number, to: number) =>
  order.filter((each) => each !== item).toSpliced(to, 0, item);

/** With `item` at `place`, and what was there where `item` was. */
export const swapped = (order: number[], item: number, place: number) =>
  order.with(order.indexOf(item), order[place] as number).with(place, item);
