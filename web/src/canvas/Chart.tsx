import { useLayoutEffect, useRef } from "react";
import { onDemand } from "../lib/modules";
import type { ElementOf, Theme } from "./model";

const usePlotter = onDemand(() => import("./plot"));

export function Chart({ chart, theme }: { chart: ElementOf<"chart">; theme: Theme }) {
  const ref = useRef<HTMLDivElement>(null);
  const plot = usePlotter()?.plot;
  // Moving a chart, or reading the same one again from the server, must not redraw it.
  const drawn = JSON.stringify({ ...chart, x: 0, y: 0 });
  useLayoutEffect(
    () => (ref.current ? plot?.(ref.current, JSON.parse(drawn), theme) : undefined),
    [plot, drawn, theme],
  );
  return <div ref={ref} role="img" aria-label={inWords(chart)} />;
}

function inWords({ labels, series }: ElementOf<"chart">) {
  const points = (values: number[]) => values.map((value, index) => `${labels[index]} ${value}`);
  return series.map(({ name, values }) => `${name}: ${points(values).join(", ")}`).join("; ");
}
