import { remembered, Store } from "../lib/store";

export const SPEEDS = [1, 1.25, 1.5, 2];
const VERSION = 1;

export interface Preferences {
  ttsMuted: boolean;
  ttsVolume: number;
  /** Whether a lesson starts as soon as it is opened. */
  autoPlayLecture: boolean;
  playbackSpeed: number;
  captions: boolean;
}

const DEFAULTS: Preferences = {
  ttsMuted: false,
  ttsVolume: 1,
  autoPlayLecture: false,
  playbackSpeed: 1,
  captions: true,
};

/** The stored choices that are still usable, and defaults for the rest. */
export function readPreferences(stored: Record<string, unknown>): Preferences {
  const kept = Object.entries(DEFAULTS).map(([key, initial]) => [
    key,
    typeof stored[key] === typeof initial ? stored[key] : initial,
  ]);
  const read = Object.fromEntries(kept) as Preferences;
  return {
    ...read,
    ttsVolume: Math.min(1, Math.max(0, read.ttsVolume)),
    playbackSpeed: SPEEDS.includes(read.playbackSpeed) ? read.playbackSpeed : 1,
  };
}

const stored = remembered<Record<string, unknown>>("playback", {});

export const preferences = new Store(readPreferences(stored.get()));

/** Only choices are stored, so a default that changes later reaches those who made none. */
export function prefer(change: Partial<Preferences>) {
  stored.set({ ...stored.get(), ...change, version: VERSION });
  preferences.set(readPreferences(stored.get()));
}
