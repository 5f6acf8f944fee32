import type { Schemas } from "../api/types";

export type Source = Schemas["Source"];
export type Chapter = Schemas["Chapter"];

export const span = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** The pages in a choice such as `1-12, 30`, as the server reads it; null if it would refuse. */
export function chosenPages(choice: string, count: number): Set<number> | null {
  const plain = choice.normalize("NFKC").replace(/\s*[-‐‑‒–—−~〜至到]\s*/g, "-");
  const pages = new Set<number>();
  for (const piece of plain.split(/[\s,;、]+/).filter(Boolean)) {
    const [, from, dash, to] = /^(\d+)(?:(-)(\d+)?)?$/.exec(piece) ?? [];
    const first = Number(from);
    const last = Number(to ?? (dash ? count : from));
    if (!(first >= 1 && first <= last && last <= count)) return null;
    for (const page of span(first, last)) pages.add(page);
  }
  return pages;
}

export function writtenAs(pages: Iterable<number>): string {
  const runs: [number, number][] = [];
  for (const page of [...new Set(pages)].sort((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.[1] === page - 1) run[1] = page;
    else runs.push([page, page]);
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(", ");
}

const pagesOf = (chapter: Chapter) => span(chapter.firstPage, chapter.lastPage);

export const covers = (pages: Set<number>, chapter: Chapter) =>
  pagesOf(chapter).every((page) => pages.has(page));

/** The choice with a chapter added, or taken out but for a page that a chosen neighbour shares. */
export function toggled(pages: Set<number>, chapter: Chapter, all: Chapter[]): string {
  if (!covers(pages, chapter)) return writtenAs([...pages, ...pagesOf(chapter)]);
  const { firstPage, lastPage } = chapter;
  const shared = all
    .filter((other) => other.firstPage < firstPage !== other.lastPage > lastPage)
    .filter((other) => other.level <= chapter.level && covers(pages, other))
    .filter((other) => other.lastPage === firstPage || other.firstPage === lastPage)
    .flatMap(pagesOf);
  const others = [...pages].filter((page) => page < firstPage || page > lastPage);
  const kept = new Set([...others, ...shared]);
  return writtenAs(covers(kept, chapter) ? others : kept);
}
