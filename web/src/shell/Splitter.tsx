import type { KeyboardEvent, PointerEvent } from "react";
import { type Store, useStore } from "../lib/store";

const KEY_STEPS: Record<string, number> = { ArrowLeft: -24, ArrowRight: 24 };

interface SplitterProps {
  label: string;
  /** Of the pane just before it. */
  width: Store<number>;
  min: number;
  max: number;
}

export function Splitter({ label, width, min, max }: SplitterProps) {
  const value = useStore(width);
  const resize = (to: number) => width.set(Math.round(Math.max(min, Math.min(max, to))));
  const drag = ({ currentTarget, pointerId, clientX }: PointerEvent) => {
    const pane = currentTarget.previousElementSibling;
    if (pane && currentTarget.hasPointerCapture(pointerId))
      resize(clientX - pane.getBoundingClientRect().left);
  };
  const step = ({ key }: KeyboardEvent) => KEY_STEPS[key] && resize(value + KEY_STEPS[key]);
  return (
    <hr
      className="splitter"
      aria-label={label}
      aria-orientation="vertical"
      aria-valuenow={value}
      aria-valuemin={min}
      aria-valuemax={max}
      tabIndex={0}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onKeyDown={step}
    />
  );
}
