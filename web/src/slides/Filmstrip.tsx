import { ArrowDown, ArrowUp, CopyPlus, Ellipsis, Trash2 } from "lucide-react";
import { type DragEvent, type KeyboardEvent, memo, useEffect, useRef, useState } from "react";
import { type Slide, titleOf } from "../canvas/model";
import { SlideView } from "../canvas/SlideView";
import { IconButton, Menu } from "../ui";
import { indexOf } from "./deck";
import { slideAfterKey } from "./navigation";

import { useStrings } from "./strings";
import type { DeckEditing } from "./useDeck";

/** Every slide in small, to choose from and to put in order. */
export function Filmstrip({ editing, canEdit }: { editing: DeckEditing; canEdit: boolean }) {
  const t = useStrings();
  const { deck, slide: current, index } = editing;
  const list = useRef<HTMLOListElement>(null);
  const { dragged, target, handlers } = useReordering(editing);
  const keyed = useRef(false);

  useEffect(() => {
    const button = list.current?.children[index]?.querySelector("button");
    button?.scrollIntoView({ block: "nearest" });
    if (keyed.current) button?.focus();
    keyed.current = false;
  }, [index, current?.id]);

  function onKeyDown(event: KeyboardEvent, slide: Slide) {
    const turns = /^(Arrow|Page|Home|End)/.test(event.key);
    const to = turns ? slideAfterKey(event.key, index, deck.slides.length) : undefined;
    const duplicates = (event.ctrlKey || event.metaKey) && event.key === "d";
    if (to !== undefined && event.altKey && canEdit) editing.move(slide.id, to);
    else if (to !== undefined) editing.select(deck.slides[to]?.id ?? null);
    else if (canEdit && /^(Delete|Backspace)$/.test(event.key)) editing.remove(slide.id);
    else if (canEdit && duplicates && slide.status === "ready") editing.duplicate(slide);
    else return;
    keyed.current = to !== index;
    event.preventDefault();
  }

  return (
    <nav className="slides-strip" aria-label={t.slides}>
      <ol ref={list} className="slides-list">
        {deck.slides.map((slide, place) => (
          <li
            key={slide.id}
            className="slides-thumbnail"
            data-dragged={slide.id === dragged}
            data-drop={slide.id === target && (place < indexOf(deck, dragged) ? "before" : "after")}
            {...(canEdit && handlers(slide.id, place))}
          >
            <button
              type="button"
              aria-label={t.slide(place + 1, titleOf(slide))}
              aria-description={slide.status === "ready" ? undefined : t[slide.status]}
              aria-current={slide === current}
              tabIndex={slide === current ? 0 : -1}
              onClick={() => editing.select(slide.id)}
              onKeyDown={(event) => onKeyDown(event, slide)}
            >
              <Miniature slide={slide} />
              <small>{place + 1}</small>
            </button>
            {canEdit && slide === current && <SlideMenu editing={editing} slide={slide} />}
          </li>
        ))}
      </ol>
    </nav>
  );
}

/** A slide dropped on another takes its place. */
function useReordering({ move }: DeckEditing) {
  const [dragged, setDragged] = useState<string | null>(null);
  const [target, setTarget] = useState<string>();
  const handlers = (id: string, place: number) => ({
    draggable: true,
    onDragStart(event: DragEvent) {
      event.dataTransfer.effectAllowed = "move";
      event.dataTransfer.setData("application/x-greenroom-slide", id);
      setDragged(id);
    },
    onDragOver(event: DragEvent) {
      if (!dragged) return;
      event.preventDefault();
      setTarget(id === dragged ? undefined : id);
    },
    onDrop: () => dragged && move(dragged, place),
    onDragEnd() {
      setDragged(null);
      setTarget(undefined);
    },
  });
  return { dragged, target, handlers };
}

/** Drawn once it has been in view, so that a long deck opens as fast as a short one. */
const Miniature = memo(function Miniature({ slide }: { slide: Slide }) {
  const ref = useRef<HTMLDivElement>(null);
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    if (seen || !ref.current) return;
    const observer = new IntersectionObserver((entries) =>
      setSeen(entries.some((entry) => entry.isIntersecting)),
    );
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, [seen]);
  return (
    <div ref={ref} className="slides-miniature" aria-hidden>
      {seen && <SlideView key={slide.status} slide={slide} />}
    </div>
  );
});

function SlideMenu({ editing, slide }: { editing: DeckEditing; slide: Slide }) {
  const t = useStrings();
  const { index, deck } = editing;
  const step = (by: number) => ({
    disabled: !deck.slides[index + by],
    onSelect: () => editing.move(slide.id, index + by),
  });
  return (
    <Menu
      trigger={(props) => (
        <IconButton icon={Ellipsis} size="small" label={t.slideMenu} {...props} />
      )}
      items={[
        { label: t.earlier, icon: ArrowUp, ...step(-1) },
        { label: t.later, icon: ArrowDown, ...step(1) },
        {
          label: t.duplicate,
          icon: CopyPlus,
          disabled: slide.status !== "ready",
          onSelect: () => editing.duplicate(slide),
        },
        {
          label: t.remove,
          icon: Trash2,
          danger: true,
          divided: true,
          onSelect: () => editing.remove(slide.id),
        },
      ]}
    />
  );
}
