import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "react";

const NEAR_PX = 48;

const distanceToEnd = (view: Element) => view.scrollHeight - view.scrollTop - view.clientHeight;

/** Keeps a list at its end while the reader is there, and still while earlier items are added. */
export function useScroll(followsEnd: boolean) {
  const viewport = useRef<HTMLDivElement>(null);
  const [atEnd, setAtEnd] = useState(true);
  const pinned = useRef(true);
  const lastTop = useRef(0);
  const anchor = useRef<{ element: HTMLElement; offset: number }>(undefined);

  const pin = useCallback((value: boolean) => {
    pinned.current = value;
    setAtEnd(value);
    if (value) viewport.current?.scrollTo({ top: viewport.current.scrollHeight });
  }, []);

  const reveal = useCallback(
    (element: Element) => {
      const view = viewport.current;
      const tall = view && element.clientHeight > view.clientHeight;
      element.scrollIntoView({ block: tall ? "start" : "center" });
      if (view) pin(distanceToEnd(view) < NEAR_PX);
    },
    [pin],
  );

  const first = () => viewport.current?.querySelector<HTMLElement>("[data-message]");

  function remember(view: HTMLElement) {
    const element = first();
    anchor.current = element ? { element, offset: element.offsetTop - view.scrollTop } : undefined;
    lastTop.current = view.scrollTop;
  }

  function onScroll() {
    const view = viewport.current;
    if (!view) return;
    const distance = distanceToEnd(view);
    // Growth moves the end away too, so only scrolling up lets go of it.
    if (view.scrollTop < lastTop.current && distance > 2) pin(false);
    else if (followsEnd && !pinned.current && distance < NEAR_PX) pin(true);
    remember(view);
  }

  useLayoutEffect(() => {
    const view = viewport.current;
    const held = anchor.current;
    if (!view || held?.element === first()) return;
    if (held?.element.isConnected && !pinned.current)
      view.scrollTop = held.element.offsetTop - held.offset;
    remember(view);
  });

  useEffect(() => {
    const view = viewport.current;
    const observer = new ResizeObserver(() => pinned.current && pin(true));
    for (const element of [view, view?.firstElementChild]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [pin]);

  return { viewport, onScroll, atEnd, pin, reveal };
}
