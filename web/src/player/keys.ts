import { type RefObject, useEffect } from "react";
import { isComposing } from "../lib/keys";
import { lineBeside } from "./playback/places";
import type { Playback } from "./playback/playback";
import { prefer, preferences, SPEEDS } from "./preferences";

export type PanelTab = "scenes" | "transcript" | "keys";

/** What keys can work. */
export interface Handles {
  playback: Playback;
  toggleFull(): void;
  togglePanel(tab: PanelTab): void;
  focusAsk(): void;
}

export function togglePlay({ mode, play, pause }: Playback) {
  (mode.get() === "playing" || mode.get() === "live" ? pause : play)();
}

export function toggleBoard({ engine }: Playback) {
  engine.mark({ id: "by-hand", type: engine.shown.get().board.open ? "wb_close" : "wb_open" });
}

function stepLine({ script, seek }: Playback, step: 1 | -1) {
  seek(lineBeside(script.lesson, script.place.get(), step));
}

function stepSpeed(step: number) {
  const { playbackSpeed: now } = preferences.get();
  prefer({ playbackSpeed: SPEEDS[SPEEDS.indexOf(now) + step] ?? now });
}

function shortcut<Name extends string>(name: Name, keys: string[], run: (on: Handles) => void) {
  return { name, keys, run };
}

/** A follower has none of these. Presenters' clickers send Page Up and Page Down. */
const STEERING = [
  shortcut("playOrPause", [" ", "K"], (on) => togglePlay(on.playback)),
  shortcut("previous", ["ArrowLeft", "PageUp"], (on) => on.playback.turn(-1)),
  shortcut("next", ["ArrowRight", "PageDown"], (on) => on.playback.turn(1)),
  shortcut("previousLine", ["J"], (on) => stepLine(on.playback, -1)),
  shortcut("nextLine", ["L"], (on) => stepLine(on.playback, 1)),
  shortcut("slower", ["<"], () => stepSpeed(-1)),
  shortcut("faster", [">"], () => stepSpeed(1)),
];

const WATCHING = [
  shortcut("ask", ["A"], (on) => on.focusAsk()),
  shortcut("mute", ["M"], () => prefer({ ttsMuted: !preferences.get().ttsMuted })),
  shortcut("captions", ["C"], () => prefer({ captions: !preferences.get().captions })),
  shortcut("whiteboard", ["W"], (on) => toggleBoard(on.playback)),
  shortcut("fullScreen", ["F"], (on) => on.toggleFull()),
  shortcut("scenes", ["S"], (on) => on.togglePanel("scenes")),
  shortcut("transcript", ["T"], (on) => on.togglePanel("transcript")),
  shortcut("allKeys", ["?"], (on) => on.togglePanel("keys")),
];

export const shortcutsFor = (following: boolean) => [...(following ? [] : STEERING), ...WATCHING];

const FIELDS = "input, textarea, select, [contenteditable], video, audio";

/** Whether whatever has the focus needs the key more than the player does. */
function taken({ target, key }: KeyboardEvent, root: HTMLElement) {
  if (document.querySelector("dialog[open], .popover:popover-open")) return true;
  if (!(target instanceof Element) || target === document.body) return false;
  if (target.closest(FIELDS) || !(root.closest(".stage") ?? root).contains(target)) return true;
  if (key === " " && target.closest("button, summary, [role=button]")) return true;
  return key.length > 1 && target.closest("[data-own-keys], [role=tablist]") !== null;
}

/** Hears the keys that are pressed in the player, or while nothing has the focus. */
export function useKeys(root: RefObject<HTMLElement | null>, following: boolean, on: Handles) {
  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const { key, ctrlKey, metaKey, altKey, defaultPrevented } = event;
      if (ctrlKey || metaKey || altKey || defaultPrevented || isComposing(event)) return;
      if (!root.current?.offsetWidth || taken(event, root.current)) return;
      if (key === "Escape" && root.current.dataset.full === "true") return on.toggleFull();
      const pressed = key.length > 1 ? key : key.toUpperCase();
      const found = shortcutsFor(following).find(({ keys }) => keys.includes(pressed));
      if (!found) return;
      event.preventDefault();
      found.run(on);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}
