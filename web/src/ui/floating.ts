const GAP = 6;
const MARGIN = 8;

/** Shows a popover under its anchor, or above where there is no room, and inside the window. */
export function showBeside(popover: HTMLElement, anchor: Element, align: "center" | "edge") {
  popover.togglePopover(true);
  const box = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = popover;
  const edge = box.left > innerWidth / 2 ? box.right - width : box.left;
  const left = align === "edge" ? edge : box.left + (box.width - width) / 2;
  const fitsBelow = box.bottom + GAP + height + MARGIN <= innerHeight;
  popover.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - width - MARGIN))}px`;
  popover.style.top = `${Math.max(MARGIN, fitsBelow ? box.bottom + GAP : box.top - GAP - height)}px`;
}
