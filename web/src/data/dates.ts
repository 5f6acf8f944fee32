const two = (value: number) => String(value).padStart(2, "0");

/** What a `datetime-local` input holds, with the offset that this place has on that day. */
export function withOffset(local: string): string {
  const east = -Math.round(new Date(local).getTimezoneOffset());
  const size = Math.abs(east);
  const seconds = local.length > 16 ? "" : ":00";
  return `${local}${seconds}${east < 0 ? "-" : "+"}${two(Math.floor(size / 60))}:${two(size % 60)}`;
}

/** An instant as a `datetime-local` input holds it, or "". */
export function wallClock(instant: string): string {
  const typed = instant.slice(0, 16);
  // Converting would move an hour that summer time skips, and a year that is half typed.
  if (withOffset(typed) === instant) return typed;
  const time = new Date(instant);
  const shifted = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return shifted.toJSON()?.slice(0, 16) ?? "";
}
