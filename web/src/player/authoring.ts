import { createContext, use, useLayoutEffect } from "react";
import type { Lesson } from "../lesson/model";
import type { Store } from "../lib/store";
import { startOf } from "./playback/places";
import type { Playback } from "./playback/playback";

/** What an editor lends the player inside it. Learners' players have none. */
export interface Authoring {
  /** The id of the scene to open at, until a player takes it. */
  cue: Store<string | null>;
  /** Has a failed scene written again. Rejects with the reason if that cannot begin. */
  retry(sceneId: string): Promise<void>;
}

export const AuthoringContext = createContext<Authoring | null>(null);

/** Goes to the editor's scene once the lesson has it. A class that is being led stays put. */
export function useCue(playback: Playback, lesson: Lesson, leading: boolean) {
  const cue = use(AuthoringContext)?.cue;
  useLayoutEffect(() => {
    const index = lesson.scenes.findIndex(({ id }) => id === cue?.get());
    if (index < 0) return;
    cue?.set(null);
    const start = startOf(lesson, index);
    if (!leading && start.sceneId !== playback.script.place.get().sceneId) playback.seek(start);
  }, [cue, playback, lesson, leading]);
}
