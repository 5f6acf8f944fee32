import { type CSSProperties, type RefObject, useLayoutEffect, useRef, useState } from "react";
import { placed, type Slide, type SlideElement } from "../../canvas/model";
import { SlideView } from "../../canvas/SlideView";
import type { ActionOf } from "../../lesson/model";
import { useStore } from "../../lib/store";
import { usePlayer } from "../context";
import { laserSpot, litArea } from "./lighting";

/** A slide under the teacher's spotlight and laser. */
export function PointedSlide({ slide }: { slide: Slide }) {
  const { spotlight, laser } = useStore(usePlayer().playback.engine.shown).effects;
  const lamp = useRef<HTMLDivElement>(null);
  const lit = useTarget(slide, spotlight, lamp);
  const aimed = useTarget(slide, laser, lamp);
  // What the laser points at is not left in the dark.
  const area = lit && litArea(aimed ? [lit, aimed] : [lit], slide.elements);
  const light = area && ({ ...placed(area), "--dim": spotlight?.dimOpacity } as CSSProperties);
  const dot = aimed && { ...laserSpot(aimed), color: laser?.color };
  return (
    <SlideView slide={slide} playable>
      <div ref={lamp} className="player-spotlight" data-on={lit?.id} style={light} />
      {aimed && <div className="player-laser" data-on={aimed.id} style={dot} />}
    </SlideView>
  );
}

/** The element that an effect is on. Only the page knows where one of its paragraphs has come out. */
function useTarget(
  slide: Slide,
  effect: ActionOf<"spotlight" | "laser"> | undefined,
  onSlide: RefObject<HTMLElement | null>,
) {
  const [target, setTarget] = useState<SlideElement>();
  useLayoutEffect(() => {
    const element = slide.elements.find(({ id }) => id === effect?.elementId);
    const selector = `[data-element-id="${element?.id}"] p:nth-child(${effect?.paragraph ?? 0})`;
    const line = onSlide.current?.closest(".canvas")?.querySelector<HTMLElement>(selector);
    const box = line && element && { y: element.y + line.offsetTop, height: line.offsetHeight };
    setTarget(element && { ...element, ...box });
  }, [slide, effect, onSlide]);
  return target;
}
