import { useEffect, useRef } from "react";

/** A card that arrives taller than the conversation is read from its top, not from its buttons. */
export function useFromTop() {
  const ref = useRef<HTMLElement>(null);
  useEffect(() => {
    const show = () => {
      const view = ref.current?.closest(".transcript-viewport");
      if (!ref.current || !view) return;
      const { top, bottom, height } = ref.current.getBoundingClientRect();
      const edge = view.getBoundingClientRect().top;
      if (height > view.clientHeight && top < edge && bottom > edge)
        view.scrollBy({ top: top - edge - 12 });
    };
    // The conversation takes a frame to follow its end.
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(show);
    });
    return () => cancelAnimationFrame(frame);
  }, []);
  return ref;
}
