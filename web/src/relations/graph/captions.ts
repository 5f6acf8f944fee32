import type { Position } from "vis-network/esnext";
import type { NodeLook } from "./looks";
import { css, type Palette } from "./palette";

const NAME_PX = 12.5;
const NAME_LETTERS = 22;
/** In a smaller circle than this, a face would be a smudge. */
const FACE_PX = 7;

interface Box {
  x: number;
  y: number;
  width: number;
}

/**
 * Writes each agent's face in its circle and its name beneath. The library's own labels shrink
 * with the picture and pile up; these keep their size, and the lesser of two that meet gives way.
 */
export function drawCaptions(
  pen: CanvasRenderingContext2D,
  nodes: (NodeLook & Position)[],
  scale: number,
  palette: Palette,
) {
  const line = (NAME_PX * 1.3) / scale;
  const taken: Box[] = [];
  const meets = (a: Box) => (b: Box) =>
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 + line && Math.abs(a.y - b.y) < line * 1.5;
  const ranked = nodes.toSorted((a, b) => b.size - a.size);
  pen.save();
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  pen.lineWidth = 4 / scale;
  pen.strokeStyle = css(palette.ground);

  for (const { x, y, size, caption } of ranked.filter(({ size }) => size * scale >= FACE_PX)) {
    pen.globalAlpha = caption.faint || caption.muted ? 0.3 : 1;
    pen.font = `600 ${size * 0.9}px ${palette.font}`;
    pen.fillStyle = caption.ink;
    pen.fillText(caption.face, x, y + size * 0.05);
  }

  pen.globalAlpha = 1;
  pen.font = `550 ${NAME_PX / scale}px ${palette.font}`;
  for (const { x, y, size, caption } of ranked.filter(({ caption }) => !caption.faint)) {
    const name = shortened(caption.name);
    const box = { x, y: y + size + line * 0.8, width: pen.measureText(name).width };
    if (taken.some(meets(box))) continue;
    taken.push(box);
    pen.fillStyle = css(caption.muted ? palette.quiet : palette.text);
    pen.strokeText(name, box.x, box.y);
    pen.fillText(name, box.x, box.y);
    if (caption.muted) pen.fillRect(x - box.width / 2, box.y, box.width, 1 / scale);
  }
  pen.restore();
}

function shortened(name: string) {
  const letters = [...name];
  return letters.length > NAME_LETTERS ? `${letters.slice(0, NAME_LETTERS - 1).join("")}…` : name;
}
