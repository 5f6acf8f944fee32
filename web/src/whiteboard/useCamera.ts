import {
  type KeyboardEvent,
  type PointerEvent,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import type { Drawing } from "./board";
import { fitting, type Point, panned, type Size, type View, zoomed } from "./geometry";

export const ZOOM_STEP = 1.25;
const PAN_STEP = 60;
const ARROWS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [PAN_STEP, 0],
  ArrowRight: [-PAN_STEP, 0],
  ArrowUp: [0, PAN_STEP],
  ArrowDown: [0, -PAN_STEP],
};

/** Keeps every drawing in sight until the person pans or zooms, and again after `fit`. */
export function useCamera(drawings: Drawing[]) {
  const ref = useRef<HTMLDivElement>(null);
  const pointers = useRef(new Map<number, Point>()).current;
  const [frame, setFrame] = useState<Size>();
  const [chosen, choose] = useState<View>();
  const view = chosen ?? (frame && fitting(drawings, frame));
  const move = (change: (view: View) => View) => view && choose((last) => change(last ?? view));
  const fit = () => choose(undefined);
  const zoom = (factor: number) =>
    frame && move((from) => zoomed(from, factor, { x: frame.width / 2, y: frame.height / 2 }));
  const pointOf = ({ clientX, clientY }: { clientX: number; clientY: number }) => {
    const { left, top } = (ref.current as HTMLElement).getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry?.contentRect.width) setFrame(entry.contentRect);
    });
    observer.observe(ref.current as HTMLElement);
    return () => observer.disconnect();
  }, []);

  const clean = drawings.length === 0;
  useEffect(() => {
    if (clean) choose(undefined);
  }, [clean]);

  // React's own wheel listener is passive, and so could not keep the page from zooming too.
  useEffect(() => {
    const onWheel = (event: WheelEvent) => {
      event.preventDefault();
      const { ctrlKey, metaKey, deltaX, deltaY } = event;
      const factor = Math.min(Math.max(Math.exp(-deltaY / 100), 1 / ZOOM_STEP), ZOOM_STEP);
      const point = pointOf(event);
      move((from) =>
        ctrlKey || metaKey ? zoomed(from, factor, point) : panned(from, -deltaX, -deltaY),
      );
    };
    const element = ref.current;
    element?.addEventListener("wheel", onWheel, { passive: false });
    return () => element?.removeEventListener("wheel", onWheel);
  });

  const onPointerDown = (event: PointerEvent) => {
    if (event.button !== 0 || (event.target as Element).closest("button")) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
  };

  const onPointerMove = (event: PointerEvent) => {
    const before = pointers.get(event.pointerId);
    const now = pointOf(event);
    if (!before || distance(before, now) < 2) return;
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((point) => point !== now);
    move((from) =>
      other
        ? zoomed(from, distance(now, other) / Math.max(distance(before, other), 1), other)
        : panned(from, now.x - before.x, now.y - before.y),
    );
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) move((from) => panned(from, ...arrow));
    else if (event.key === "+" || event.key === "=") zoom(ZOOM_STEP);
    else if (event.key === "-") zoom(1 / ZOOM_STEP);
    else if (event.key === "0") fit();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  const onLostPointerCapture = (event: PointerEvent) => void pointers.delete(event.pointerId);
  const handlers = { ref, onPointerDown, onPointerMove, onLostPointerCapture, onKeyDown };
  return { view, following: !chosen, fit, zoom, handlers };
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
