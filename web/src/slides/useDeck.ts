import { useEffect, useState } from "react";
import type { SlideHost } from "../canvas/editing/bench";
import type { Slide } from "../canvas/model";
import { useEditQueue } from "../canvas/sync/useEditQueue";
import { randomId } from "../lib/ids";
import type { EditorProps } from "../stage/vertical";
import { toast } from "../ui";
import {
  changedSlide,
  type Deck,
  indexOf,
  movedTo,
  onSlide,
  placeAfter,
  withoutSlide,
  withSlideAfter,
} from "./deck";
import { useStrings } from "./strings";

export type DeckEditing = ReturnType<typeof useDeck>;

/** The deck as this person sees it, the slide they are on, and all that they can do to both. */
export function useDeck(props: EditorProps<Deck>) {
  const t = useStrings();
  const { onSelectPart: select, selectedPart } = props;
  const { queue, document: deck, ...status } = useEditQueue(props);
  const index = useSelectedIndex(deck, props);
  const newest = () => queue.state.get().document;
  const find = (source: Deck, id: string) => source.slides[indexOf(source, id)];

  async function invoke(
    op: string,
    ...rest: [(deck: Deck) => object, (from: Deck, result: Deck) => Deck]
  ) {
    const outcome = await queue.invoke(`slides.${op}`, ...rest);
    if (outcome?.status === "failed") toast.error(outcome.diagnostics[0]);
  }

  const invokeOn = (slideId: string, op: string, params: object) =>
    invoke(
      op,
      () => ({ slideId, ...params }),
      (from, result) => onSlide(slideId, (slide) => find(result, slideId) ?? slide)(from),
    );

  function travel(step: () => boolean) {
    const before = newest();
    if (!step()) toast.info(t.changedSince);
    const changed = changedSlide(before, newest());
    if (changed) select(changed.id);
  }

  const hostOf = (slide: Slide): SlideHost => ({
    slide,
    uploadPicture: props.uploadPicture,
    change: (change, options) => queue.edit(onSlide(slide.id, change), options),
    async addElement(type, id, properties) {
      await invokeOn(slide.id, "addElement", { type, id, properties });
      return find(newest(), slide.id)?.elements.find((element) => element.id === id);
    },
  });

  return {
    ...status,
    deck,
    index,
    slide: deck.slides[index],
    queue,
    studio: props.studio,
    select,
    hostOf,
    undo: () => travel(queue.undo),
    redo: () => travel(queue.redo),
    rename: (title: string) =>
      queue.edit((now) => ({ ...now, title }), { key: "title", ongoing: true }),
    move: (id: string, to: number) => queue.edit(movedTo(deck, id, to)),
    remove: (id: string) => queue.edit(withoutSlide(id)),
    setLayout: (id: string, layout: string) => invokeOn(id, "setLayout", { layout }),
    setTheme: (name: string) =>
      invoke(
        "setTheme",
        () => ({ name }),
        (from, { theme }) => ({ ...from, theme }),
      ),

    duplicate(slide: Slide) {
      const copy = { ...slide, id: randomId() };
      queue.edit(withSlideAfter(slide.id, copy));
      select(copy.id);
    },

    async addSlide(layout: string) {
      const id = randomId();
      await invoke(
        "addSlide",
        (now) => ({ id, layout, position: placeAfter(now, selectedPart) }),
        (from, result) => {
          const added = find(result, id);
          return added ? withSlideAfter(selectedPart, added)(from) : from;
        },
      );
      if (find(newest(), id)) select(id);
    },

    /** `/edit` is told its target outright, so that nothing in the request can pass for one. */
    async ask(request: string, slideId: string | null) {
      await queue.flush();
      const target = slideId === null ? "theme" : `#${indexOf(newest(), slideId) + 1}`;
      await props.sendMessage(`/edit ${target} ${request}`, slideId);
    },
  };
}

/** When the selected slide goes, the one that takes its place is selected. */
function useSelectedIndex(deck: Deck, { selectedPart, onSelectPart }: EditorProps<Deck>) {
  const [last, setLast] = useState(0);
  const found = indexOf(deck, selectedPart);
  const index = found < 0 ? Math.max(Math.min(last, deck.slides.length - 1), 0) : found;
  if (index !== last) setLast(index);
  const id = deck.slides[index]?.id ?? null;
  useEffect(() => {
    if (id !== selectedPart) onSelectPart(id);
  }, [id, selectedPart, onSelectPart]);
  return index;
}
