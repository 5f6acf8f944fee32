import { type RefObject, useEffect, useState } from "react";
import { systemDark, theme } from "../../shell/appearance";

export type Rgb = [red: number, green: number, blue: number];

const CLUSTERS = 6;

/** The theme's colours as a canvas needs them: it knows neither variables nor `light-dark()`. */
export function usePalette(within: RefObject<HTMLElement | null>) {
  const [palette, setPalette] = useState<Palette>();
  useEffect(() => {
    const read = () => within.current && setPalette(readPalette(within.current));
    const stops = [theme.subscribe(read), systemDark.subscribe(read)];
    read();
    return () => {
      for (const stop of stops) stop();
    };
  }, [within]);
  return palette;
}

function readPalette(within: HTMLElement) {
  const probe = within.appendChild(document.createElement("i"));
  const read = (name: string) => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe)
      .color.match(/[\d.]+/g)
      ?.slice(0, 3)
      .map(Number) as Rgb;
  };
  const palette = {
    font: getComputedStyle(within).fontFamily,
    ground: read("bg"),
    text: read("text"),
    quiet: read("text-muted"),
    neutral: read("relations-neutral"),
    accord: read("relations-accord"),
    odds: read("relations-odds"),
    clusters: Array.from({ length: CLUSTERS }, (_, n) => read(`relations-cluster-${n}`)),
  };
  probe.remove();
  return palette;
}

export type Palette = ReturnType<typeof readPalette>;

export const mix = (from: Rgb, to: Rgb, share: number) =>
  from.map((part, n) => Math.round(part + ((to[n] ?? 0) - part) * share)) as Rgb;

export const css = (colour: Rgb, alpha = 1) => `rgba(${colour.join()},${alpha})`;
