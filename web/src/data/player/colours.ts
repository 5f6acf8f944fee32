import { LOOKS, PLAIN_DARK } from "../looks";
import type { Look } from "../model";

/** WCAG's least for text is 4.5. The rest allows for the washes that text may lie on. */
const LEGIBLE = 5.4;

const channels = (hex: string) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

function luminance(hex: string): number {
  const [red = 0, green = 0, blue = 0] = channels(hex)
    .map((channel) => channel / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function contrast(one: string, other: string): number {
  const [a, b] = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(a / b, b / a);
}

function mix(from: string, to: string, share: number): string {
  const target = channels(to);
  const parts = channels(from).map((part, at) => part + ((target[at] ?? 0) - part) * share);
  return `#${parts.map((part) => Math.round(part).toString(16).padStart(2, "0")).join("")}`;
}

const inkOn = (ground: string) => (luminance(ground) > 0.179 ? "#000000" : "#ffffff");

/** The colour, darkened or lightened no more than reading needs. */
function legible(colour: string, ground: string): string {
  const shades = Array.from({ length: 20 }, (_, step) => mix(colour, inkOn(ground), step / 20));
  return shades.find((shade) => contrast(shade, ground) >= LEGIBLE) ?? inkOn(ground);
}

/**
 * The variables of `ui/tokens.css` for a look, so that the page's components wear it.
 * `--tint` is the accent as it was chosen, for fills and ornaments. `--accent` is fit for text.
 */
export function tokens({ style, accent }: Look, prefersDark: boolean) {
  const swatch = style === "plain" && prefersDark ? PLAIN_DARK : LOOKS[style];
  const { background, surface, text } = swatch;
  const tint = accent || swatch.accent;
  const danger = legible("#d0392b", surface);
  const warning = legible("#c98a10", surface);
  return {
    "color-scheme": inkOn(surface) === "#ffffff" ? "dark" : "light",
    "--backdrop": background,
    "--bg": surface,
    "--bg-sunken": mix(surface, text, 0.05),
    "--surface": surface,
    "--hover": `${text}0d`,
    "--pressed": `${text}17`,
    "--border": `${text}21`,
    "--border-strong": `${text}70`,
    "--text": text,
    "--text-muted": legible(mix(text, surface, 0.36), surface),
    "--tint": tint,
    "--on-tint": inkOn(tint),
    "--accent": legible(tint, surface),
    "--accent-soft": `${tint}1c`,
    "--on-accent": surface,
    "--danger": danger,
    "--danger-soft": `${danger}14`,
    "--warning": warning,
    "--warning-soft": `${warning}1c`,
    "--font-display": swatch.font,
  };
}
