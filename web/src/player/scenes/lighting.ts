import { type Box, HEIGHT, type Slide, WIDTH } from "../../canvas/model";

const ITEM = /^(?:heading|detail)-(\d+)$/;

const area = ({ width, height }: Box) => width * height;

function union(boxes: Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

const holds = (outer: Box, inner: Box) => area(union([outer, inner])) <= area(outer) + 1;

/** What a spotlight on an element lights: the whole card or step that the element is part of. */
export function litArea({ elements }: Slide, elementId: string): Box | undefined {
  const target = elements.find(({ id }) => id === elementId);
  const item = ITEM.exec(target?.slot ?? "")?.[1];
  if (!item) return target;
  const words = union(elements.filter(({ slot }) => ITEM.exec(slot ?? "")?.[1] === item));
  const cards = elements.filter(
    (element) =>
      element.slot === "decor" && holds(element, words) && area(element) < (WIDTH * HEIGHT) / 2,
  );
  return cards.sort((a, b) => area(a) - area(b))[0] ?? words;
}
