import { locale } from "../lib/i18n";

/** In the unit that suits `whole`, so that a growing figure does not change its unit. */
export function bytes(amount: number, whole = amount): string {
  const [divisor, unit, digits] = whole >= 1e9 ? [1e9, "GB", 1] : [1e6, "MB", 0];
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return `${(amount / divisor).toLocaleString(locale(), options)} ${unit}`;
}

/** `Qwen/Qwen3-4B-GGUF` is known as Qwen3-4B. */
export const weightsName = (source: string) =>
  source.replace(/^.*\//, "").replace(/(-instruct)?([-.]gguf)?$/i, "");
