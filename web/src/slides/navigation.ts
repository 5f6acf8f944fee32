const FORWARD = ["ArrowRight", "ArrowDown", "PageDown", " ", "Enter"];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp", "Backspace"];
const SWIPE_PIXELS = 40;
const TAP_PIXELS = 10;

/** The index that a key asks for, or `undefined` if it is not one that turns slides. */
export function slideAfterKey(key: string, index: number, count: number) {
  if (FORWARD.includes(key)) return Math.min(index + 1, count - 1);
  if (BACK.includes(key)) return Math.max(index - 1, 0);
  return { Home: 0, End: count - 1 }[key];
}

type Spot = Pick<PointerEvent, "clientX" | "clientY">;

/** A swipe turns the way that paper would. A tap goes on, or in the left quarter, back. */
export function stepOfGesture(down: Spot, up: Spot, width: number) {
  const [across, along] = [up.clientX - down.clientX, up.clientY - down.clientY];
  if (Math.hypot(across, along) < TAP_PIXELS) return up.clientX < width / 4 ? -1 : 1;
  return Math.abs(across) > Math.max(SWIPE_PIXELS, Math.abs(along)) ? -Math.sign(across) : 0;
}
