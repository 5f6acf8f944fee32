import type { CSSProperties } from "react";
import type { Slide } from "../../canvas/model";
import { SlideView } from "../../canvas/SlideView";
import { useStore } from "../../lib/store";
import { usePlayer } from "../context";
import { litArea } from "./lighting";

/** How far the light reaches past its element. */
const HALO = 10;

/** A slide under the teacher's spotlight and laser. */
export function PointedSlide({ slide }: { slide: Slide }) {
  const { spotlight, laser } = useStore(usePlayer().playback.engine.shown).effects;
  const lit = spotlight && litArea(slide, spotlight.elementId);
  const aimed = slide.elements.find(({ id }) => id === laser?.elementId);
  const light = lit && {
    left: lit.x - HALO,
    top: lit.y - HALO,
    width: lit.width + 2 * HALO,
    height: lit.height + 2 * HALO,
    "--dim": spotlight?.dimOpacity,
  };
  const dot = aimed && {
    left: aimed.x + aimed.width / 2,
    top: aimed.y + aimed.height / 2,
    color: laser?.color,
  };
  return (
    <SlideView slide={slide} playable>
      <div
        className="player-spotlight"
        data-on={lit && spotlight.elementId}
        style={light as CSSProperties}
      />
      {dot && <div className="player-laser" data-on={aimed.id} style={dot} />}
    </SlideView>
  );
}
