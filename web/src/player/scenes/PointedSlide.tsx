import type { CSSProperties } from "react";
import { placed, type Slide } from "../../canvas/model";
import { SlideView } from "../../canvas/SlideView";
import { useStore } from "../../lib/store";
import { usePlayer } from "../context";
import { laserSpot, litArea } from "./lighting";

/** A slide under the teacher's spotlight and laser. */
export function PointedSlide({ slide }: { slide: Slide }) {
  const { spotlight, laser } = useStore(usePlayer().playback.engine.shown).effects;
  const lit = slide.elements.find(({ id }) => id === spotlight?.elementId);
  const aimed = slide.elements.find(({ id }) => id === laser?.elementId);
  // What the laser points at is not left in the dark.
  const area = lit && litArea(aimed ? [lit, aimed] : [lit], slide.elements);
  const light = area && ({ ...placed(area), "--dim": spotlight?.dimOpacity } as CSSProperties);
  const dot = aimed && { ...laserSpot(aimed), color: laser?.color };
  return (
    <SlideView slide={slide} playable>
      <div className="player-spotlight" data-on={lit?.id} style={light} />
      {aimed && <div className="player-laser" data-on={aimed.id} style={dot} />}
    </SlideView>
  );
}
