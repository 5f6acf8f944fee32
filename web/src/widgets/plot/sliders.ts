import { useEffect, useRef, useState } from "react";
import type { Formula, Slider } from "../model";
import type { Range } from "./tracing";

export type Values = Record<string, number>;

const GLIDE_MS = 700;

/** In order and not empty, whatever was stored. */
export function rangeOf(one: number, other: number): Range {
  const room = one === other ? Math.abs(one) || 1 : 0;
  return [Math.min(one, other) - room, Math.max(one, other) + room];
}

/** One for each name in the formula. */
export function slidersOf({ parameters }: Formula, stored: Slider[]): Slider[] {
  return Object.keys(parameters).map((name) => {
    const slider = stored.find((each) => each.name === name);
    if (!slider) return { name, label: "", min: -5, max: 5, value: 1 };
    const [min, max] = rangeOf(slider.min, slider.max);
    return { ...slider, min: Math.min(min, slider.value), max: Math.max(max, slider.value) };
  });
}

/** A hand sets values at once. The teacher's glide there, so that the class sees the change. */
export function useValues(initial: Values) {
  const [values, setValues] = useState(initial);
  const goal = useRef<Values>({});
  const frame = useRef(0);
  const stop = () => cancelAnimationFrame(frame.current);
  useEffect(() => () => cancelAnimationFrame(frame.current), []);

  const set = (changes: Values) => {
    const all = { ...goal.current, ...changes };
    stop();
    goal.current = {};
    setValues((before) => ({ ...before, ...all }));
  };
  const glide = (changes: Values) => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return set(changes);
    stop();
    goal.current = { ...goal.current, ...changes };
    const began = performance.now();
    const advance = () => {
      const elapsed = (performance.now() - began) / GLIDE_MS;
      if (elapsed >= 1) return set({});
      const eased = (1 - Math.cos(Math.PI * elapsed)) / 2;
      const between = Object.entries(values).map(([name, from]) => [
        name,
        from + ((goal.current[name] ?? from) - from) * eased,
      ]);
      setValues(Object.fromEntries(between));
      frame.current = requestAnimationFrame(advance);
    };
    advance();
  };
  return { values, set, glide };
}
