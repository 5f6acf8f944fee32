import type { Schemas } from "../api/types";
import type { useStrings } from "./strings";

type Crumb = Schemas["Crumb"];
type Strings = ReturnType<typeof useStrings>;

/** A key in words: `submitLabel` is "submit label". */
export const crumbText = ({ text, item }: Crumb) =>
  item ? text : text.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

const named = ({ item, text }: Crumb) => item && !/^#\d+$/.test(text);

/** An item's name says more than its list's key, and once one is named, places say little. */
export function pathTexts(path: Crumb[]): string[] {
  const first = path.findIndex(named);
  const tells = (crumb: Crumb, at: number) =>
    at >= first && (crumb.item ? named(crumb) : !path[at + 1]?.item || at === path.length - 2);
  const texts = (first < 0 ? path : path.filter(tells)).map(crumbText);
  return texts.filter((text, at) => text !== texts[at - 1]);
}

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
