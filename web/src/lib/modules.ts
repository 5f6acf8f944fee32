import { useEffect } from "react";
import { Store, useStore } from "./store";

/** A hook giving a module that is fetched on first use, and `undefined` until it has come. */
export function onDemand<T>(load: () => Promise<T>): () => T | undefined {
  const module = new Store<T | undefined>(undefined);
  return function useModule() {
    const loaded = useStore(module);
    useEffect(() => {
      // Callers show plain text meanwhile, which also serves if the server is away.
      if (!loaded) load().then(module.set, () => {});
    }, [loaded]);
    return loaded;
  };
}
