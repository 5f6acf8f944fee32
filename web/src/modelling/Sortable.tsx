import { GripVertical } from "lucide-react";
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useEffect,
  useRef,
  useState,
} from "react";
import type { Item } from "../canvas/sync/json";
import { useDragging } from "../widgets/useDragging";
import { type Editable, member, moved } from "./editable";
import { useStrings } from "./strings";

/** A row that is held this near the sheet's top or bottom scrolls it, by this much a frame. */
const EDGE_PX = 48;
const SCROLL_PX = 10;

interface SortableProps<T> {
  label: string;
  className: string;
  list: Editable<T[]>;
  titleOf(item: NoInfer<T>): string;
  /** May refuse an order, and say why. */
  allows?(order: T[]): boolean;
  children(item: Editable<T>, grip: ReactNode, index: number): ReactNode;
}

/** Rows that are reordered by their grips: by dragging, or with the arrow keys, Home and End. */
export function Sortable<T extends Item>(props: SortableProps<T>) {
  const { list, titleOf, allows, children } = props;
  const items = list.value;
  const t = useStrings();
  const [announced, announce] = useState("");

  function move(id: string, to: number) {
    const change = moved(items, id, to);
    if (to < 0 || to >= items.length || allows?.(change(items)) === false) return;
    list.edit(change, { key: `${id}/place`, ongoing: true });
    announce(t.movedTo(to + 1, items.length));
  }

  function onKey(event: KeyboardEvent<HTMLElement>, id: string, index: number) {
    const places = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: items.length - 1 };
    if (!(event.key in places)) return;
    event.preventDefault();
    move(id, places[event.key as keyof typeof places]);
    const grip = event.currentTarget;
    requestAnimationFrame(() => grip.scrollIntoView({ block: "nearest" }));
  }

  const row = useScrollingDrag(move);
  return (
    <>
      <ol className={`modelling-rows ${props.className}`} aria-label={props.label}>
        {items.map((item, index) => (
          <li key={item.id} {...row(item.id, index)}>
            {children(
              member(list, item),
              <button
                type="button"
                className="modelling-grip"
                data-grip={item.id}
                aria-label={t.move(titleOf(item) || t.untitled)}
                title={t.moveHint}
                onKeyDown={(event) => onKey(event, item.id, index)}
              >
                <GripVertical />
              </button>,
              index,
            )}
          </li>
        ))}
      </ol>
      <span className="visually-hidden" aria-live="polite">
        {announced}
      </span>
    </>
  );
}

/** `useDragging`, by the grip alone, in a sheet that may scroll meanwhile. */
function useScrollingDrag(onDrop: (id: string, to: number) => void) {
  const held = useRef<{ id: string; sheet: Element; top: number; y: number }>(undefined);
  const dragging = useDragging((_, to) => held.current && onDrop(held.current.id, to));
  const { style: active, onPointerMove: follow } = dragging(0);

  function track(y: number) {
    if (!held.current) return;
    held.current.y = y;
    follow({ clientY: y + held.current.sheet.scrollTop - held.current.top });
  }

  // Following renders again, which asks for the next frame.
  useEffect(() => {
    if (!active || !held.current) return;
    const { sheet, y } = held.current;
    const { top, bottom } = sheet.getBoundingClientRect();
    const direction = Number(y > bottom - EDGE_PX) - Number(y < top + EDGE_PX);
    if (!direction) return;
    const frame = requestAnimationFrame(() => {
      sheet.scrollBy(0, direction * SCROLL_PX);
      track(y);
    });
    return () => cancelAnimationFrame(frame);
  });

  return (id: string, index: number) => ({
    ...dragging(index),
    onPointerMove: (event: PointerEvent) => track(event.clientY),
    onPointerDown(event: PointerEvent<HTMLElement>) {
      const grip = (event.target as Element).closest("[data-grip]");
      const sheet = grip?.closest(".modelling-sheet");
      if (!sheet || grip?.closest("li") !== event.currentTarget) return;
      held.current = { id, sheet, top: sheet.scrollTop, y: event.clientY };
      dragging(index).onPointerDown(event);
    },
  });
}
