import type { Schemas } from "../api/types";
import type { useStrings } from "./strings";

type Strings = ReturnType<typeof useStrings>;

/** A key in words: `submitLabel` is "submit label". */
export const crumbText = ({ text, item }: Schemas["Crumb"]) =>
  item ? text : text.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

export function summaryText(summary: string, t: Strings): string {
  const [word = "", ...rest] = summary.split(" ");
  const known = new Map([
    ["create", t.created],
    ["import", t.imported],
    ["embellish", t.illustrated],
    ["outline", t.outlined],
    ["write", t.written],
    ["insert", t.inserted],
    ["repair", t.repaired],
    ["pending", t.retried],
    ["failed", t.failed],
    ["setRenderer", t.rendererChanged],
    ["/upgrade", t.upgraded],
    ["restore", t.restored(rest.join(" "))],
    ["preset", t.applied(rest.join(" "))],
  ]);
  return known.get(word) ?? (word.startsWith("/") ? summary : t.edited);
}

const words = (text: string) =>
  Array.from(new Intl.Segmenter([], { granularity: "word" }).segment(text), (it) => it.segment);

/** The words that two texts begin and end with, and what each has between them. */
export function contrast(before: string, after: string) {
  const [a, b] = [words(before), words(after)];
  const most = Math.min(a.length, b.length);
  let start = 0;
  while (start < most && a[start] === b[start]) start++;
  let end = 0;
  while (end < most - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  return {
    head: a.slice(0, start).join(""),
    removed: a.slice(start, a.length - end).join(""),
    added: b.slice(start, b.length - end).join(""),
    tail: a.slice(a.length - end).join(""),
  };
}
