import type { Diff } from "../../api/types";

export interface Line {
  kind: "added" | "removed" | "same" | "gap" | "note";
  text: string;
  /** In the old file for a removed line, and otherwise in the new one. */
  number?: number;
  /** The stretch that differs from the line that it replaces, or that replaces it. */
  changed?: [start: number, end: number];
}

const KINDS: Record<string, Line["kind"]> = { "+": "added", "-": "removed", " ": "same" };

/** Reads the hunks of a unified diff. Without their `@@` lines there are no numbers. */
export function linesOf(patch: string): Line[] {
  const lines: Line[] = [];
  let at: { old: number; next: number } | undefined;
  for (const raw of patch ? patch.replace(/\n$/, "").split("\n") : []) {
    const hunk = /^@@ -(\d+)\S* \+(\d+)\S* @@ ?(.*)/.exec(raw);
    const kind = KINDS[raw[0] ?? " "];
    if (hunk) {
      at = { old: Number(hunk[1]), next: Number(hunk[2]) };
      if (lines.length) lines.push({ kind: "gap", text: hunk[3] ?? "" });
    } else if (kind) {
      lines.push({ kind, text: raw.slice(1), number: kind === "removed" ? at?.old : at?.next });
      if (at && kind !== "added") at.old++;
      if (at && kind !== "removed") at.next++;
    } else lines.push({ kind: "note", text: raw });
  }
  markReplacements(lines);
  return lines;
}

export function countsOf(diffs: Pick<Diff, "patch">[]) {
  const starting = (sign: RegExp) =>
    diffs.reduce((sum, { patch }) => sum + (patch.match(sign)?.length ?? 0), 0);
  return { added: starting(/(^|\n)\+/g), removed: starting(/(^|\n)-/g) };
}

function markReplacements(lines: Line[]) {
  const shape = lines.map(({ kind }) => kind[0]).join("");
  for (const { index, 1: removed = "", 2: added = "" } of shape.matchAll(/(r+)(a*)/g)) {
    if (removed.length !== added.length) continue;
    for (let at = index; at < index + removed.length; at++)
      mark(lines[at] as Line, lines[at + removed.length] as Line);
  }
}

function mark(old: Line, next: Line) {
  const words = ({ text }: Line) => text.match(/\w+|\W/gu) ?? [];
  const [a, b] = [words(old), words(next)];
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const [before, after] = [a.slice(0, head).join(""), a.slice(a.length - tail).join("")];
  if (!(before + after).trim()) return;
  for (const line of [old, next]) line.changed = [before.length, line.text.length - after.length];
}
