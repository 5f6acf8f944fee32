import { useSyncExternalStore } from "react";
import type { Sound } from "../actions/clip";
import type { Lesson } from "../lesson/model";
import { Store } from "../lib/store";
import { preferences } from "./preferences";
import { fluentIn, installedVoices } from "./voice/casting";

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

function watchVoices(onChange: () => void) {
  globalThis.speechSynthesis?.addEventListener("voiceschanged", onChange);
  return () => globalThis.speechSynthesis?.removeEventListener("voiceschanged", onChange);
}

/** Whether this browser can say the lesson aloud, or has recordings of it. */
export function useVoiced({ language, scenes }: Lesson) {
  const fluent = () => fluentIn(language, installedVoices()).length > 0;
  return (
    useSyncExternalStore(watchVoices, fluent) ||
    scenes.some(({ actions }) => actions.some((line) => line.type === "speech" && line.audioUrl))
  );
}
