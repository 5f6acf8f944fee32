import { type FocusEvent, type PointerEvent, useEffect, useRef, useState } from "react";
import { showBeside } from "./floating";

const DELAY_MS = 450;

/** Spread `handlers` on an element that has its own accessible name, and render `tooltip` in it. */
export function useTooltip(text: string) {
  const [anchor, setAnchor] = useState<Element | null>(null);
  const tip = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    if (!anchor) return;
    const timer = setTimeout(
      () => tip.current && showBeside(tip.current, anchor, "center"),
      DELAY_MS,
    );
    return () => clearTimeout(timer);
  }, [anchor]);

  const hide = () => setAnchor(null);
  const handlers = {
    onPointerEnter: (event: PointerEvent) =>
      event.pointerType === "mouse" && setAnchor(event.currentTarget),
    onFocus: (event: FocusEvent) =>
      event.currentTarget.matches(":focus-visible") && setAnchor(event.currentTarget),
    onPointerLeave: hide,
    onClickCapture: hide,
    onBlur: hide,
  };
  const tooltip = anchor && (
    <span ref={tip} popover="manual" className="floating tooltip" aria-hidden>
      {text}
    </span>
  );
  return { tooltip, handlers };
}
