/** Sends values in order, one at a time, skipping those that a newer one has overtaken. */
export function relay<T>(send: (value: T) => Promise<unknown>): (value: T) => void {
  let waiting: [T] | undefined;
  let busy = false;
  const drain = async () => {
    busy = true;
    while (waiting) {
      const [value] = waiting;
      waiting = undefined;
      // The next value says all that a lost one did.
      await send(value).catch(() => {});
    }
    busy = false;
  };
  return (value) => {
    waiting = [value];
    if (!busy) drain();
  };
}
