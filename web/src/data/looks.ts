import type { Look } from "./model";

export interface Swatch {
  /** Behind the sheet. */
  background: string;
  /** The sheet, which holds all text. */
  surface: string;
  text: string;
  accent: string;
  /** Of titles. Only fonts that a system has, since a frame is loaded anew on each edit. */
  font: string;
}

const SANS = 'system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif';
const SERIF = '"Songti SC", "Noto Serif CJK SC", SimSun, serif';
const FINE = `Didot, "Bodoni 72", Baskerville, Garamond, "Times New Roman", ${SERIF}`;
const BOOK = `"Iowan Old Style", "Palatino Linotype", Palatino, Georgia, "Times New Roman", ${SERIF}`;
const TYPED = `"American Typewriter", "Courier New", ${SERIF}`;
const ROUND = `ui-rounded, "Arial Rounded MT Bold", "Trebuchet MS", "Yuanti SC", ${SANS}`;
const HEAVY = `"Arial Black", "Helvetica Neue", Arial, ${SANS}`;
const CHALK = `"Chalkboard SE", "Segoe Print", "Comic Sans MS", casual, "Kaiti SC", KaiTi, ${SANS}`;
const AIRY = `"Avenir Next", "Segoe UI", ${SANS}`;

const swatch = (...[background, surface, text, accent, font]: Colours): Swatch => ({
  background,
  surface,
  text,
  accent,
  font,
});
type Colours = [background: string, surface: string, text: string, accent: string, font: string];

export const LOOKS: Record<Look["style"], Swatch> = {
  plain: swatch("#f3f3ee", "#ffffff", "#1c2620", "#1c714e", SANS),
  invitation: swatch("#efe0d9", "#fffcf5", "#43352d", "#b08d46", FINE),
  paper: swatch("#cdb893", "#fdf9ec", "#2b2722", "#a8352a", TYPED),
  garden: swatch("#dde9cf", "#fdfef8", "#24331f", "#47772f", BOOK),
  ocean: swatch("#d3edf4", "#ffffff", "#10303f", "#0a6f9c", AIRY),
  playful: swatch("#ffe27a", "#ffffff", "#2b1b4d", "#ff5d8f", ROUND),
  festive: swatch("#9c1420", "#fffaf0", "#3a1612", "#b81d27", BOOK),
  bold: swatch("#111111", "#ffffff", "#111111", "#ffd60a", HEAVY),
  chalkboard: swatch("#1b2420", "#263d34", "#f4f4ea", "#f7e07c", CHALK),
  night: swatch("#090c22", "#151a3a", "#eceeff", "#a9a4ff", AIRY),
};

/** Only the plain look follows the reader's preference. The others are what their maker saw. */
export const PLAIN_DARK = swatch("#111614", "#1c2320", "#e7ece8", "#62c99a", SANS);
