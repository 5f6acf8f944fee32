import { useEffect } from "react";
import { useLoad } from "../../lib/async";
import { Store } from "../../lib/store";
import type { Query } from "../model";
import type { Description } from "../replies";

interface Bridge {
  data: Query;
  onData(listener: () => void): () => void;
}

const bridge = (globalThis as { greenroom?: Bridge }).greenroom;

/** An exported file has no server behind it. */
export const online = bridge !== undefined;

export const query: Query = (request) =>
  bridge ? bridge.data(request) : Promise.reject(new Error("This copy is offline."));

/** Rises when rows may have changed. */
const changes = new Store(0);
export const refresh = () => changes.set(changes.get() + 1);
bridge?.onData(refresh);

/** As `useLoad`, and again after each change. What was loaded stays in view meanwhile. */
export function useLive<T>(load: () => Promise<T>) {
  const loaded = useLoad(load);
  useEffect(() => changes.subscribe(loaded.reload), [loaded.reload]);
  return loaded;
}

const describe = async () => (online ? query<Description>({ op: "describe" }) : undefined);

export const useDescription = () => useLive(describe);
