import type { Sound } from "../actions/clip";
import { Store } from "../lib/store";
import { preferences } from "./preferences";

/** Browsers refuse sound until the page has been clicked or typed in. */
export const soundAllowed = new Store(globalThis.navigator?.userActivation?.hasBeenActive ?? true);

/** Keeps `soundAllowed` current, until the returned function is called. */
export function watchActivation() {
  const listening = new AbortController();
  const check = () => {
    if (!soundAllowed.get() && navigator.userActivation.hasBeenActive) soundAllowed.set(true);
  };
  check();
  for (const type of ["click", "keydown"])
    addEventListener(type, check, { signal: listening.signal, capture: true });
  return () => listening.abort();
}

export function chosenSound(): Sound {
  const { playbackSpeed, ttsMuted, ttsVolume } = preferences.get();
  return { speed: playbackSpeed, volume: ttsMuted || !soundAllowed.get() ? 0 : ttsVolume };
}
