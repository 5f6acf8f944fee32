import { expect, test } from "vitest";
import { LOOKS } from "../looks";
import type { Look } from "../model";
import { contrast, tokens } from "./colours";

const ACCENTS = ["", "#ffffff", "#000000", "#777777", "#ffff00", "#0000ff", "#ff0000"];

test("contrast is WCAG's", () => {
  expect(contrast("#000000", "#ffffff")).toBeCloseTo(21);
  expect(contrast("#ffffff", "#767676")).toBeCloseTo(4.54);
});

test.each(Object.keys(LOOKS) as Look["style"][])("%s is legible with any accent", (style) => {
  for (const [accent, dark] of ACCENTS.flatMap((it) => [
    [it, false] as const,
    [it, true] as const,
  ])) {
    const made = tokens({ style, accent, emoji: "" }, dark);
    for (const ink of ["--text", "--text-muted", "--accent", "--danger"] as const) {
      expect(contrast(made[ink], made["--surface"])).toBeGreaterThan(4.5);
    }
    expect(contrast(made["--on-tint"], made["--tint"])).toBeGreaterThan(4.5);
  }
});
