import { useMemo } from "react";
import type { Lesson } from "../lesson/model";
import { Store } from "../lib/store";
import { Player } from "../player/Player";
import type { Desk, Progress } from "../player/seams";
import type { EditorProps } from "../stage/vertical";

/** The lesson as this person takes or teaches it. */
export function Classroom({ document, assetUrl }: EditorProps<Lesson>) {
  const desk = useMemo((): Desk => {
    const progress = new Store<Progress>({ place: null, answers: {}, projects: {} });
    return {
      progress,
      moveTo: (place) => progress.set({ ...progress.get(), place }),
      answer: async () => {},
    };
  }, []);
  return <Player lesson={document} assetUrl={assetUrl} desk={desk} />;
}
