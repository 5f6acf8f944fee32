import { useCallback, useEffect, useRef, useState } from "react";
import type { OpenRoom, Schemas } from "../../api/types";
import { toast } from "../../ui";
import { useStrings } from "./strings";

export type Cast = Schemas["CastPreview"];
export type Source = "default" | "example" | "file" | "folder" | "description";

/** How far a source has come. */
export interface Attempt {
  /** The file, folder or example that it began with. */
  label?: string;
  /** A file's text is known before its preview is. */
  universe?: string;
  cast?: Cast;
  busy?: boolean;
  error?: unknown;
}

export type Fetch = (signal: AbortSignal) => Promise<Cast>;
export type Choice = ReturnType<typeof useChoice>;

/** A cast being chosen. Each source keeps its own, so that a look at another loses nothing. */
export function useChoice(first: Source) {
  const t = useStrings();
  const [source, setSource] = useState(first);
  const [attempts, setAttempts] = useState<Partial<Record<Source, Attempt>>>({});
  const requests = useRef(new Map<Source, AbortController>()).current;
  useEffect(
    () => () => {
      for (const request of requests.values()) request.abort();
    },
    [requests],
  );

  const settle = useCallback(
    (from: Source, attempt: Attempt) => setAttempts((all) => ({ ...all, [from]: attempt })),
    [],
  );
  const start = useCallback(
    async (from: Source, fetchCast: Fetch, known: Attempt = {}) => {
      const request = new AbortController();
      requests.get(from)?.abort();
      requests.set(from, request);
      settle(from, { ...known, busy: true });
      const outcome = await fetchCast(request.signal).then(
        (cast) => ({ cast }),
        (error) => ({ error }),
      );
      if (!request.signal.aborted) settle(from, { ...known, ...outcome });
    },
    [requests, settle],
  );

  const attempt = attempts[source] ?? {};
  const universe = attempt.cast?.universe ?? attempt.universe;

  /** Hands the cast to a room. The form reports a refusal, and a toast any warning that is new. */
  async function give(send: (universe: string) => Promise<OpenRoom>) {
    requests.get(source)?.abort();
    settle(source, { ...attempt, busy: false, error: undefined });
    const room = await send(universe ?? "");
    const unseen = room.warnings.filter((warning) => !attempt.cast?.warnings.includes(warning));
    if (unseen.length > 0) toast.warning(t.warnings, unseen.join("\n"));
    return room;
  }

  return { source, setSource, attempt, ready: universe !== undefined, settle, start, give };
}
