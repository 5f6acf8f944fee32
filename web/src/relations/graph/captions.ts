import type { Position } from "vis-network/esnext";
import { type Looks, ROUNDNESS } from "./looks";
import { css, type Palette } from "./palette";

const NAME_PX = 13;
const NOTE_PX = 11.5;
const MOST_LETTERS = 24;
/** A smaller circle than this has no face. */
const LEGIBLE_PX = 8;
/** Seen from afar, only so many are named. */
const FOREMOST = 24;
const AFAR = 0.6;
/** How far along its edge a note stands: the first of these that is free. */
const SPOTS = [0.5, 0.35, 0.65];

interface Box extends Position {
  width: number;
  height: number;
}

/**
 * Writes faces, names and the notes on edges. The library's own labels shrink with the picture
 * and pile up; these keep their size, and where two would meet the lesser is left out.
 */
export function drawCaptions(
  pen: CanvasRenderingContext2D,
  { nodes, edges }: Looks,
  at: (id: string) => Position,
  scale: number,
  palette: Palette,
) {
  const line = 18 / scale;
  const taken: Box[] = [];

  function write(whole: string, spots: Position[], ink: string, px: number, weight: number) {
    const text = shortened(whole);
    pen.font = `${weight} ${px / scale}px ${palette.font}`;
    const width = pen.measureText(text).width + line / 2;
    const box = spots
      .map((spot) => ({ ...spot, width, height: line }))
      .find((tried) => !taken.some((other) => meet(tried, other)));
    if (!box) return;
    taken.push(box);
    pen.fillStyle = css(palette.ground, 0.88);
    pen.beginPath();
    pen.roundRect(box.x - width / 2, box.y - line / 2, width, line, line / 3);
    pen.fill();
    pen.fillStyle = ink;
    pen.fillText(text, box.x, box.y);
  }

  pen.save();
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const legible = ({ size }: { size: number }) => size * scale >= LEGIBLE_PX;
  for (const { id, size, face } of nodes.filter(legible)) {
    pen.globalAlpha = face.opacity;
    pen.font = `600 ${size * 0.85}px ${palette.font}`;
    pen.fillStyle = face.ink;
    pen.fillText(face.text, at(id).x, at(id).y + size * 0.05);
  }
  pen.globalAlpha = 1;
  for (const [place, node] of ranked(nodes).entries()) {
    const { x, y } = at(node.id);
    if (place < FOREMOST || scale > AFAR)
      write(
        node.caption.text,
        [{ x, y: y + node.size + line * 0.7 }],
        node.caption.ink,
        NAME_PX,
        550,
      );
  }
  for (const { id, size } of nodes.filter((node) => legible(node) && !node.faint))
    taken.push({ ...at(id), width: 2 * size, height: 2 * size });
  for (const { from, to, caption } of ranked(edges)) {
    const spots = SPOTS.map((share) => along(at(from), at(to), share));
    write(caption.text, spots, caption.ink, NOTE_PX, caption.rank ? 600 : 400);
  }
  pen.restore();
}

const ranked = <Look extends Looks["nodes" | "edges"][number]>(all: Look[]) =>
  all.filter(({ caption }) => caption.text).sort((a, b) => b.caption.rank - a.caption.rank);

const meet = (a: Box, b: Box) =>
  2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;

/** A point on an edge, near enough to the curve that the library draws. */
function along(from: Position, to: Position, share: number) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const bulge = 1.8 * ROUNDNESS * share * (1 - share);
  return { x: from.x + dx * share + dy * bulge, y: from.y + dy * share - dx * bulge };
}

function shortened(text: string) {
  const letters = [...text];
  return letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}…` : text;
}
