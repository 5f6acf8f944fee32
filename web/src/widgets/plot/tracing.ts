// Where a curve runs, and how much of it to show.
import type { Curve } from "./evaluate";

export type Range = [least: number, most: number];
export type Point = [x: number, y: number];

const SAMPLES = 600;
const HALVINGS = 40;

const spread = ([least, most]: Range, steps = SAMPLES) =>
  Array.from({ length: steps + 1 }, (_, step) => least + ((most - least) * step) / steps);

const widened = ([least, most]: Range, share: number): Range => [
  least - (most - least) * share,
  most + (most - least) * share,
];

export const clamp = (value: number, [least, most]: Range) =>
  Math.max(least, Math.min(most, value));

/** The curve's unbroken stretches. It breaks at poles and steps, and where it has no value. */
export function strokes(curve: Curve, across: Range, up: Range): Point[][] {
  const [reach, leap] = [widened(up, 1), (up[1] - up[0]) / 200];
  const height = (x: number) => (Number.isFinite(curve(x)) ? clamp(curve(x), reach) : Number.NaN);
  const found: Point[][] = [[]];
  const add = (x: number) => Number.isNaN(height(x)) || found.at(-1)?.push([x, height(x)]);
  const xs = spread(across);
  xs.forEach((x, index) => {
    const gap = breakBetween(height, [xs[index - 1] ?? x, x], leap);
    if (gap) {
      add(gap[0]);
      found.push([]);
      add(gap[1]);
    }
    add(x);
  });
  return found.filter((stroke) => stroke.length > 1);
}

/** A steep stretch evens out when it is halved again and again. A break does not. */
function breakBetween(height: Curve, [left, right]: Range, leap: number): Range | undefined {
  const change = (from: number, to: number) => {
    const [a, b] = [height(from), height(to)];
    return Number.isNaN(a) === Number.isNaN(b) ? Math.abs(a - b) || 0 : Number.POSITIVE_INFINITY;
  };
  for (let halving = 0; halving < HALVINGS; halving++) {
    if (change(left, right) < leap) return undefined;
    const middle = (left + right) / 2;
    if (change(left, middle) > change(middle, right)) right = middle;
    else left = middle;
  }
  return [left, right];
}

/** The heights that the curve takes, without the spikes of its poles. */
function extent(curve: Curve, across: Range): Range | undefined {
  const points = spread(across).map((x): Point => [x, curve(x)]);
  const sorted = points.filter(([, y]) => Number.isFinite(y)).sort((a, b) => a[1] - b[1]);
  if (sorted.length === 0) return undefined;
  const at = (share: number) => sorted[Math.round(share * (sorted.length - 1))] as Point;
  const [middle, step] = [at(0.5)[1], (across[1] - across[0]) / SAMPLES];
  const size = (x: number) => Math.abs(curve(x) - middle) || 0;
  // Looked at closely, a peak is as high as it seemed, and a pole is far higher.
  const isPole = ([x]: Point) => size(summit(size, x, step, across)) > 4 * size(x);
  return [at(isPole(at(0)) ? 0.025 : 0)[1], at(isPole(at(1)) ? 0.975 : 1)[1]];
}

/** Where `size` is greatest within `reach` of `x`. */
function summit(size: Curve, x: number, reach: number, across: Range, zooms = 8): number {
  const nearby = spread([clamp(x - reach, across), clamp(x + reach, across)], 10);
  const best = nearby.reduce((one, other) => (size(other) > size(one) ? other : one), x);
  return zooms ? summit(size, best, reach / 5, across, zooms - 1) : best;
}

/**
 * A view of `curve` with some room for the `others` that sliders can make of it. The axes then
 * stay put while it changes, or a curve twice as high would look the same.
 */
export function viewOf(curve: Curve, others: Curve[], across: Range): Range {
  const extents = [curve, ...others].flatMap((each) => [extent(each, across) ?? []]);
  const own = extents.find(([least = 0, most = 0]) => most - least > 1e-9 * Math.abs(most));
  const heights = extents.flat();
  if (!own) {
    const level = heights[0] ?? 0;
    return widened([Math.min(-1, ...heights, 2 * level), Math.max(1, ...heights, 2 * level)], 0.05);
  }
  const allowed = widened(own as Range, 1);
  const shown = [...heights.map((y) => clamp(y, allowed)), ...(clamp(0, allowed) ? [] : [0])];
  return widened([Math.min(...shown), Math.max(...shown)], 0.05);
}

/** `view`, made larger if the curve has left it. */
export function covering(view: Range, curve: Curve, across: Range): Range {
  const [least, most] = extent(curve, across) ?? view;
  if (least >= view[0] && most <= view[1]) return view;
  const [below, above] = widened([least, most], 0.1);
  return [Math.min(view[0], below), Math.max(view[1], above)];
}

/** 1, 2 or 5 times a power of ten, giving at most about `count` steps. */
export function roundStep([least, most]: Range, count: number): number {
  const rough = (most - least) / count;
  const unit = 10 ** Math.floor(Math.log10(rough));
  return unit * ([1, 2, 5].find((times) => times * unit >= rough * 0.999) ?? 10);
}

export function ticks(range: Range, count: number): number[] {
  const step = roundStep(range, count);
  const [first, last] = [Math.ceil(range[0] / step), Math.floor(range[1] / step)];
  return Array.from(
    { length: Math.min(last - first + 1, count + 1) },
    (_, at) => (first + at) * step,
  );
}

export function written(value: number, digits = 4): string {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  const text = size >= 1e6 || (size > 0 && size < 1e-4) ? rounded.toExponential() : `${rounded}`;
  return text.replace("e+", "e").replaceAll("-", "−");
}
