import { useEffect } from "react";
import { useLoad } from "../../lib/async";
import { Store } from "../../lib/store";
import type { Query } from "../model";
import type { Description } from "../replies";

interface Bridge {
  data: Query;
  onData(listener: () => void): () => void;
  onDocument(listener: (doc: never) => void): void;
}

const bridge = (globalThis as { greenroom?: Bridge }).greenroom;

/** An exported file has no server behind it. */
export const online = bridge !== undefined;

export const query: Query = (request) =>
  bridge ? bridge.data(request) : Promise.reject(new Error("This copy is offline."));

export const onDocument = (listener: (doc: never) => void) => bridge?.onDocument(listener);

/** Whose write may have changed the rows. */
const change = new Store<"ours" | "theirs">("ours");
export const refresh = () => change.set("ours");
bridge?.onData(() => change.set("theirs"));

/** As `useLoad`, and again after each change. What was loaded stays in view meanwhile. */
export function useLive<T>(load: () => Promise<T>) {
  const loaded = useLoad(load);
  const { reload } = loaded;
  useEffect(() => {
    let [running, owed] = [0, false];
    async function update() {
      // A load supersedes the one before, so a busy room would never let one finish.
      owed = running > 0 && change.get() === "theirs";
      if (owed) return;
      running++;
      await reload();
      if (--running === 0 && owed) update();
    }
    const unsubscribe = change.subscribe(update);
    return () => {
      owed = false;
      unsubscribe();
    };
  }, [reload]);
  return loaded;
}

const describe = async () => (online ? query<Description>({ op: "describe" }) : undefined);

export const useDescription = () => useLive(describe);
