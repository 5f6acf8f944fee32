import { type KeyboardEvent, type PointerEvent, useCallback, useMemo, useState } from "react";
import { useParts } from "../acting";
import { useStrings } from "../strings";
import type { Curve } from "./evaluate";
import { clamp, type Range, roundStep, strokes, ticks, written } from "./tracing";

const TICK_DIGITS = 8;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface GraphProps {
  curve: Curve;
  /** The curve as it was before any slider moved. */
  original: Curve;
  across: Range;
  up: Range;
}

export function Graph({ curve, original, across, up }: GraphProps) {
  const [t, part] = [useStrings(), useParts()];
  const [{ width, height, em }, setSize] = useState({ width: 0, height: 0, em: 12 });
  const [probe, setProbe] = useState<number>();
  const measure = useCallback((frame: HTMLDivElement) => {
    const observer = new ResizeObserver(() => {
      const em = Number.parseFloat(getComputedStyle(frame).fontSize);
      setSize({ width: frame.clientWidth, height: frame.clientHeight, em });
    });
    observer.observe(frame);
    return () => observer.disconnect();
  }, []);

  const yTicks = ticks(up, Math.max(3, Math.round(height / em / 3.5)));
  const longest = Math.max(...yTicks.map((y) => written(y, TICK_DIGITS).length), 1);
  const [left, right, top, bottom] = [
    (longest * 0.6 + 0.8) * em,
    width - em,
    em / 2,
    height - 1.8 * em,
  ];
  const xTicks = ticks(across, Math.max(3, Math.round(width / em / 5)));
  const toX = (x: number) => left + ((x - across[0]) / (across[1] - across[0])) * (right - left);
  const toY = (y: number) => bottom - ((y - up[0]) / (up[1] - up[0])) * (bottom - top);

  const now = useMemo(() => strokes(curve, across, up), [curve, across, up]);
  const before = useMemo(() => strokes(original, across, up), [original, across, up]);
  const path = (lines: typeof now) =>
    lines
      .map(
        (line) => `M${line.map(([x, y]) => `${toX(x).toFixed(1)} ${toY(y).toFixed(1)}`).join("L")}`,
      )
      .join("");

  const probeAt = (x: number, count: number) => {
    const step = roundStep(across, count);
    setProbe(clamp(Math.round(x / step) * step, across));
  };
  const probeByPointer = ({ clientX, currentTarget }: PointerEvent) => {
    const share = (clientX - currentTarget.getBoundingClientRect().left - left) / (right - left);
    probeAt(across[0] + share * (across[1] - across[0]), 200);
  };
  const probeByKey = (event: KeyboardEvent) => {
    const direction = STEPS[event.key];
    if (!direction) return;
    event.preventDefault();
    probeAt(
      probe === undefined ? (across[0] + across[1]) / 2 : probe + direction * roundStep(across, 40),
      40,
    );
  };
  const reading = probe === undefined ? Number.NaN : curve(probe);
  const inner = { x: left, y: top, width: right - left, height: bottom - top };

  return (
    <div
      ref={measure}
      className="widget-graph"
      role="application"
      aria-label={t.graph}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: The arrow keys read its values.
      tabIndex={0}
      onPointerDown={probeByPointer}
      onPointerMove={probeByPointer}
      onPointerLeave={({ pointerType }) => pointerType === "mouse" && setProbe(undefined)}
      onBlur={() => setProbe(undefined)}
      onKeyDown={probeByKey}
    >
      {right > left && bottom > top && (
        <svg width={width} height={height} aria-hidden>
          {xTicks.map((x) => (
            <g key={x} data-axis={x === 0}>
              <path d={`M${toX(x)} ${top}V${bottom}`} />
              <text x={toX(x)} y={bottom + 1.3 * em} textAnchor="middle">
                {written(x, TICK_DIGITS)}
              </text>
            </g>
          ))}
          {yTicks.map((y) => (
            <g key={y} data-axis={y === 0}>
              <path d={`M${left} ${toY(y)}H${right}`} />
              <text x={left - em / 2} y={toY(y) + em / 3} textAnchor="end">
                {written(y, TICK_DIGITS)}
              </text>
            </g>
          ))}
          <svg {...inner} viewBox={Object.values(inner).join(" ")} aria-hidden>
            <path className="widget-original" d={path(before)} />
            <path className="widget-curve" d={path(now)} {...part("curve")} />
            {probe !== undefined && (
              <path className="widget-original" d={`M${toX(probe)} ${top}V${bottom}`} />
            )}
          </svg>
          {probe !== undefined && clamp(reading, up) === reading && (
            <circle cx={toX(probe)} cy={toY(reading)} r={em / 2.2} />
          )}
        </svg>
      )}
      <output>
        {probe !== undefined &&
          Number.isFinite(reading) &&
          `(${written(probe, 6)}, ${written(reading)})`}
        {now.length === 0 && t.undefinedHere}
      </output>
    </div>
  );
}
