import { useCallback, useEffect, useRef, useState } from "react";

const LEAST_REST_MS = 250;
/** Times the last load's duration, so that watching a flood of answers does not slow it. */
const REST = 3;

/** As `useLoad`, and again when `changes` rises: one load at a time, with a rest between them. */
export function useLive<T>(load: () => Promise<T>, changes: number) {
  const [state, setState] = useState<{ data?: T; error?: unknown }>({});
  const refresh = useRef(() => {});
  const seen = useRef(changes);

  useEffect(() => {
    let [wanted, busy, gone] = [false, false, false];
    refresh.current = async () => {
      wanted = true;
      if (busy) return;
      busy = true;
      while (wanted && !gone) {
        wanted = false;
        const began = performance.now();
        const outcome = await load().then(
          (data) => ({ data }),
          (error) => ({ error }),
        );
        if (!gone) setState(({ data }) => ({ data, ...outcome }));
        const rest = Math.max(LEAST_REST_MS, REST * (performance.now() - began));
        await new Promise((resume) => setTimeout(resume, rest));
      }
      busy = false;
    };
    refresh.current();
    return () => {
      gone = true;
    };
  }, [load]);

  useEffect(() => {
    if (seen.current !== changes) refresh.current();
    seen.current = changes;
  }, [changes]);

  return { ...state, reload: useCallback(() => refresh.current(), []) };
}
