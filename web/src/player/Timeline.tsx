import type { CSSProperties } from "react";
import { usePlace, usePlayer } from "./context";
import { useTitles } from "./Heading";
import { shareOf, startOf } from "./playback/places";

/** A bar with a segment for each scene. The list of scenes does the same for the keyboard. */
export function Timeline() {
  const { lesson, playback, following } = usePlayer();
  const { place, index: current } = usePlace();
  const titleOf = useTitles();
  return (
    <div className="player-timeline" aria-hidden>
      {lesson.scenes.map((scene, index) => {
        const share = index === current ? shareOf(scene, place) : Number(index < current);
        return (
          <button
            key={scene.id}
            type="button"
            tabIndex={-1}
            title={titleOf(scene, index)}
            disabled={Boolean(following)}
            data-status={scene.status}
            data-current={index === current}
            style={{ "--share": share } as CSSProperties}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => playback.seek(startOf(lesson, index))}
          />
        );
      })}
    </div>
  );
}
