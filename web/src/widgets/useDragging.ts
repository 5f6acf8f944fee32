import { type PointerEvent, useState } from "react";

interface Drag {
  from: number;
  to: number;
  startY: number;
  offset: number;
  /** Of the rows, when the drag began. */
  boxes: DOMRect[];
}

/** Drags the rows of a list. They only seem to move until the drop, so the pointer stays held. */
export function useDragging(onDrop: (from: number, to: number) => void) {
  const [drag, setDrag] = useState<Drag>();

  const begin = (from: number, event: PointerEvent<HTMLElement>) => {
    const [row, pressed] = [event.currentTarget, event.target as Element];
    // A finger anywhere but on the grip scrolls the list.
    const taken = event.pointerType === "touch" || pressed.closest("button");
    if (event.button !== 0 || (taken && !pressed.closest(".widget-grip, [data-grip]"))) return;
    const boxes = [...(row.parentElement?.children ?? [])].map((it) => it.getBoundingClientRect());
    row.setPointerCapture(event.pointerId);
    setDrag({ from, to: from, startY: event.clientY, offset: 0, boxes });
  };

  const follow = ({ clientY }: { clientY: number }) => {
    if (!drag) return;
    const { boxes, from, startY } = drag;
    const [own, first, last] = [boxes[from], boxes[0], boxes.at(-1)] as [DOMRect, DOMRect, DOMRect];
    const offset = Math.max(
      first.top - own.top,
      Math.min(last.bottom - own.bottom, clientY - startY),
    );
    const stayAbove = boxes.filter((box, index) => {
      const middle = box.top + box.height / 2;
      return index < from
        ? own.top + offset > middle
        : index > from && own.bottom + offset > middle;
    });
    setDrag({ ...drag, offset, to: stayAbove.length });
  };

  const drop = () => {
    if (drag && drag.to !== drag.from) onDrop(drag.from, drag.to);
    setDrag(undefined);
  };

  /** Gives the attributes of the row at an index. */
  return (index: number) => ({
    "data-drag": drag && (drag.from === index ? "held" : "giving-way"),
    style: drag && { translate: `0 ${shift(drag, index)}px` },
    onPointerDown: (event: PointerEvent<HTMLElement>) => begin(index, event),
    onPointerMove: follow,
    onPointerUp: drop,
    onPointerCancel: () => setDrag(undefined),
  });
}

function shift({ from, to, offset, boxes }: Drag, index: number): number {
  if (index === from) return offset;
  const gap = (boxes[1]?.top ?? 0) - (boxes[0]?.bottom ?? 0);
  const room = (boxes[from]?.height ?? 0) + gap;
  return index > from && index <= to ? -room : index < from && index >= to ? room : 0;
}
