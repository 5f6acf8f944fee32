import { useEffect, useRef, useState } from "react";
import { randomId } from "../lib/ids";
import type { Source } from "./pages";
import { upload } from "./upload";

export interface Upload {
  key: string;
  file: File;
  /** From 0 to 1. At 1 the server is reading it. */
  sent: number;
  error?: unknown;
  control: AbortController;
}

/** Files on their way, and those that were refused. Leaving cancels them. */
export function useUploads(roomId: string, onArrival: (source: Source) => void) {
  const [uploads, setUploads] = useState<Upload[]>([]);
  const latest = useRef({ uploads, onArrival });
  latest.current = { uploads, onArrival };
  useEffect(
    () => () => {
      for (const { control } of latest.current.uploads) control.abort();
    },
    [],
  );

  function dismiss(control: AbortController) {
    control.abort();
    setUploads((all) => all.filter((each) => each.control !== control));
  }

  async function send(file: File) {
    const control = new AbortController();
    const change = (fields: Partial<Upload>) =>
      setUploads((all) =>
        all.map((each) => (each.control === control ? { ...each, ...fields } : each)),
      );
    setUploads((all) => [...all, { key: randomId(), file, sent: 0, control }]);
    try {
      const source = await upload(roomId, file, (sent) => change({ sent }), control.signal);
      latest.current.onArrival(source);
      dismiss(control);
    } catch (error) {
      change({ error });
    }
  }

  return { uploads, dismiss, add: (files: Iterable<File>) => [...files].forEach(send) };
}
