import { useSyncExternalStore } from "react";

/** A value that lives outside React and re-renders those who read it with `useStore`. */
export class Store<T> {
  private listeners = new Set<() => void>();

  constructor(private value: T) {}

  get = () => this.value;

  set = (value: T) => {
    this.value = value;
    for (const listener of this.listeners) listener();
  };

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get, store.get);
}

/** A store that this browser remembers. Where storage is blocked or full, it lasts for the visit. */
export function remembered<T>(key: string, initial: T): Store<T> {
  const name = `greenroom.${key}`;
  const store = new Store(initial);
  ignoringStorageErrors(() =>
    store.set(JSON.parse(localStorage.getItem(name) ?? "null") ?? initial),
  );
  store.subscribe(() =>
    ignoringStorageErrors(() => localStorage.setItem(name, JSON.stringify(store.get()))),
  );
  return store;
}

function ignoringStorageErrors(use: () => void) {
  try {
    use();
  } catch {}
}
