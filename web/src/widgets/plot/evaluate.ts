import type { Formula } from "../model";

export type Curve = (x: number) => number;

/** As in school, a negative number has an odd root: (−8)^(1/3) is −2. */
function power(base: number, exponent: number): number {
  if (base >= 0 || Number.isInteger(exponent)) return base ** exponent;
  const root = [3, 5, 7, 9].find((n) => Math.abs(exponent * n - Math.round(exponent * n)) < 1e-9);
  return root ? (-1) ** Math.round(exponent * root) * (-base) ** exponent : Number.NaN;
}

const BINARY: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a - b * Math.floor(a / b),
  "^": power,
  min: Math.min,
  max: Math.max,
};

/** The other functions that the server's parser knows are `Math`'s, by the same names. */
const UNARY: Record<string, Curve> = {
  neg: (x) => -x,
  ln: Math.log,
  log: Math.log10,
  sec: (x) => 1 / Math.cos(x),
  csc: (x) => 1 / Math.sin(x),
  cot: (x) => 1 / Math.tan(x),
};

/** The formula as a function of its variable, with these values for its other names. */
export function curveOf({ steps, variable }: Formula, values: Record<string, number>): Curve {
  const stack: Curve[] = [];
  const pop = () => stack.pop() as Curve;
  for (const step of steps) {
    if (typeof step === "number") stack.push(() => step);
    else if (step === `$${variable}`) stack.push((x) => x);
    else if (step.startsWith("$")) stack.push(() => values[step.slice(1)] as number);
    else {
      const [binary, last] = [BINARY[step], pop()];
      const first = binary && pop();
      const unary = UNARY[step] ?? Math[step as "sin"];
      stack.push(binary && first ? (x) => binary(first(x), last(x)) : (x) => unary(last(x)));
    }
  }
  return pop();
}
