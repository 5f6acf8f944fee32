import { useEffect } from "react";

/**
 * Whether a key belongs to an input method. Safari ends the composition before it reports the
 * Enter that confirms it, and marks that key only with the code 229.
 */
export function isComposing(event: Pick<KeyboardEvent, "isComposing" | "keyCode">): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** The index that an arrow key moves to in a list that wraps around. */
export function movedIndex(key: string, index: number, count: number, axis: "x" | "y" = "y") {
  const [back, forward] = axis === "y" ? ["ArrowUp", "ArrowDown"] : ["ArrowLeft", "ArrowRight"];
  if (count === 0) return undefined;
  if (key === back) return (Math.max(index, 0) + count - 1) % count;
  if (key === forward) return (index + 1) % count;
  return undefined;
}

/** Hears keys pressed anywhere, unless a field, a dialog, a menu or a presentation has them. */
export function useShortcut(onKey: (event: KeyboardEvent) => void) {
  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const covered = document.querySelector("dialog[open], .popover:popover-open, :fullscreen");
      if (!covered && !event.defaultPrevented && !isComposing(event)) onKey(event);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}
