import type { Command, EditorState } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import { useState } from "react";
import { randomId } from "../../lib/ids";
import { Store } from "../../lib/store";
import { toast } from "../../ui";
import type { ElementOf, Kind, Paragraph, Slide, SlideElement } from "../model";
import type { Change, EditOptions } from "../sync/EditQueue";
import { copiesFor, type Fields, including, withFields, without } from "./changes";
import { stateOf, toParagraphs } from "./prose";
import { useStrings } from "./strings";
import { kindOf, Unplayable, uploaded } from "./uploads";

/** What a vertical provides so that one of its slides can be edited. */
export interface SlideHost {
  slide: Slide;
  change(change: Change<Slide>, options?: EditOptions): void;
  /** Resolves to nothing if it is refused. The server fills in the fields that are not given. */
  addElement(type: Kind, id: string, fields: Fields): Promise<SlideElement | undefined>;
  /** It takes video and sound too. */
  uploadPicture(picture: Blob): Promise<string>;
}

interface Focus {
  slideId: string;
  ids: string[];
  /** Text is being typed in place, from a point of the window or over all of it. */
  typing?: { at?: { left: number; top: number } };
  /** Its content is open in a dialog. */
  opened?: SlideElement;
}

export type Bench = ReturnType<typeof useBench>;

/** The selection on a slide, and what the canvas and the toolbars can do to it. */
export function useBench(host: SlideHost) {
  const t = useStrings();
  const { slide, change } = host;
  const [held, setFocus] = useState<Focus>();
  const [caret] = useState(
    () => new Store<{ view: EditorView; state: EditorState } | undefined>(undefined),
  );
  const [uploads, setUploads] = useState(0);
  if (held && held.slideId !== slide.id) setFocus(undefined);
  const { ids = [], opened } = held ?? {};
  const selected = slide.elements.filter(({ id }) => ids.includes(id));
  const typing = selected[0]?.type === "text" ? held?.typing : undefined;
  const select = (ids: string[], more?: Partial<Focus>) =>
    setFocus({ slideId: slide.id, ids, ...more });

  const keyOf = (fields: Map<string, Fields>) =>
    [slide.id, ...[...fields].map(([id, values]) => [id, Object.keys(values)])].join();

  function set(fields: Map<string, Fields>, ongoing = false) {
    change(withFields(fields), { key: keyOf(fields), ongoing });
  }

  /** If a new layout has taken the element away meanwhile, it comes back with what was typed. */
  function fill(element: SlideElement, fields: Fields, ongoing = false) {
    const restored = including([{ ...element, slot: null }]);
    const filled = new Map([[element.id, fields]]);
    change((now) => withFields(filled)(restored(now)), { key: keyOf(filled), ongoing });
  }

  /** Starts editing what an element says. */
  function open(element: SlideElement, at?: { left: number; top: number }) {
    if (element.type === "text") select([element.id], { typing: { at } });
    else if (element.type !== "shape" && element.type !== "line")
      select([element.id], { opened: element });
  }

  async function add(type: Kind, fields: Fields = {}) {
    const id = randomId();
    const added = await host.addElement(type, id, fields);
    if (added?.type === "text") open(added);
    else if (added) select([id]);
  }

  /** A picture, a video or a recording. It replaces that of a `target` of its own kind. */
  async function placeFile(file: Blob, target?: SlideElement) {
    setUploads((count) => count + 1);
    try {
      const [content, look] = await uploaded(file, host.uploadPicture);
      if (target?.type === kindOf(file)) set(new Map([[target.id, content]]));
      else await add(kindOf(file), { ...content, ...look });
    } catch (error) {
      toast.error(error instanceof Unplayable ? new Error(t.unplayable) : error);
    }
    setUploads((count) => count - 1);
  }

  return {
    slide,
    selected,
    typing,
    opened,
    caret,
    uploading: uploads > 0,
    change,
    set,
    fill,
    open,
    add,
    placeFile,
    select: (ids: string[]) => select(ids),
    write: (text: SlideElement, paragraphs: Paragraph[]) => fill(text, { paragraphs }, true),

    /** Formats the selected words, or if no one is typing, all of `text`. */
    format(text: ElementOf<"text">, command: Command) {
      const view = caret.get()?.view;
      if (view) return command(view.state, view.dispatch);
      return command(stateOf(text.paragraphs), ({ doc }) =>
        set(new Map([[text.id, { paragraphs: toParagraphs(doc) }]])),
      );
    },

    paste(originals: SlideElement[]) {
      const copies = copiesFor(slide, originals);
      change(including(copies));
      select(copies.map(({ id }) => id));
    },

    remove() {
      change(without(ids));
      select([]);
    },
  };
}
