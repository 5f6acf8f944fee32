import { useCallback, useEffect, useState } from "react";
import { api } from "../api/client";
import type { SlideHost } from "../canvas/editing/bench";
import { movedBefore } from "../canvas/editing/changes";
import type { Slide, Theme } from "../canvas/model";
import type { Change } from "../canvas/sync/EditQueue";
import { useEditQueue } from "../canvas/sync/useEditQueue";
import { randomId } from "../lib/ids";
import type { EditorProps } from "../stage/vertical";
import { toast } from "../ui";
import { useStrings } from "./strings";

export interface Themed {
  title: string;
  theme: Theme;
}

export type Part = Pick<Slide, "id" | "status">;

/** Where a document keeps its parts, and a part its slide. */
export interface Shape<Doc, P> {
  parts(document: Doc): P[];
  withParts(document: Doc, parts: P[]): Doc;
  slideOf(part: P): Slide | undefined;
  onSlide(part: P, change: Change<Slide>): P;
}

export type Editing<Doc extends Themed, P extends Part> = ReturnType<typeof useParts<Doc, P>>;

/** What of an `Editing` does not depend on the document's type. */
export type Designing = Pick<
  Editing<Themed, Part>,
  "slide" | "list" | "setTheme" | "setLayout" | "addSlide" | "ask"
>;

/** A deck or a lesson as this person sees it, the part they are on, and all they can do to both. */
export function useParts<Doc extends Themed, P extends Part>(
  props: EditorProps<Doc>,
  { parts, withParts, slideOf, onSlide }: Shape<Doc, P>,
) {
  const t = useStrings();
  const { onSelectPart: select, selectedPart, studio } = props;
  const { vertical } = props.artifact;
  const { queue, document, ...status } = useEditQueue(props);
  const newest = () => queue.state.get().document;
  const index = useSelectedIndex(() => parts(newest()), props);
  const part = parts(document)[index];
  const indexOf = (source: Doc, id: string | null) => parts(source).findIndex((p) => p.id === id);
  const find = (source: Doc, id: string) => parts(source)[indexOf(source, id)];
  const onParts = (change: Change<P[]>) => (now: Doc) => withParts(now, change(parts(now)));
  const onPart = (id: string, change: Change<P>) =>
    onParts((all) => all.map((each) => (each.id === id ? change(each) : each)));
  /** After the part with this id, or if that is gone, last. */
  const placeAfter = (source: Doc, id: string | null) =>
    indexOf(source, id) + 1 || parts(source).length;
  const withAfter = (id: string | null, added?: P) => (now: Doc) =>
    added && !find(now, added.id)
      ? withParts(now, parts(now).toSpliced(placeAfter(now, id), 0, added))
      : now;

  async function invoke(
    op: string,
    ...rest: [(now: Doc) => object, (from: Doc, result: Doc) => Doc]
  ) {
    const outcome = await queue.invoke(`${vertical}.${op}`, ...rest);
    if (outcome?.status === "failed") toast.error(outcome.diagnostics[0]);
  }

  /** Runs an operation that changes only the part with this id. */
  const invokeOn = (id: string, op: string, params: (now: P | undefined) => object) =>
    invoke(
      op,
      (now) => params(find(now, id)),
      (from, result) => onPart(id, (old) => find(result, id) ?? old)(from),
    );

  /** Runs an operation that adds a part, by default after the selected one. */
  async function add(op: string, params: object, after = selectedPart) {
    const id = randomId();
    await invoke(
      op,
      (now) => ({ ...params, id, position: placeAfter(now, after) }),
      (from, result) => withAfter(after, find(result, id))(from),
    );
    if (find(newest(), id)) select(id);
  }

  function travel(step: () => boolean) {
    const known = new Set(parts(newest()));
    if (!step()) toast.info(t.changedSince);
    const changed = parts(newest()).find((each) => !known.has(each));
    if (changed) select(changed.id);
  }

  const hostOf = (partId: string, slide: Slide): SlideHost => ({
    slide,
    uploadPicture: props.uploadPicture,
    change: (change, options) =>
      queue.edit(
        onPart(partId, (now) => onSlide(now, change)),
        options,
      ),
    async addElement(type, id, properties) {
      await invokeOn(partId, "addElement", () => ({ slideId: partId, type, id, properties }));
      const now = find(newest(), partId);
      return now && slideOf(now)?.elements.find((element) => element.id === id);
    },
  });

  /** Posts a command with its target said outright, so that nothing in `rest` can pass for one. */
  async function command(name: string, partId: string | null, rest = "") {
    await queue.flush();
    const target = partId === null ? "theme" : `#${indexOf(newest(), partId) + 1}`;
    await props.sendMessage(`${name} ${target} ${rest}`.trim(), partId);
  }

  return {
    ...status,
    document,
    parts: parts(document),
    index,
    part,
    slide: part && slideOf(part),
    queue,
    select,
    onPart,
    invokeOn,
    add,
    hostOf,
    command,
    list: useCallback(
      (op: string) => studio("invoke", { op: `${vertical}.${op}` }),
      [studio, vertical],
    ),
    ask: (request: string, partId: string | null) => command("/edit", partId, request),
    undo: () => travel(queue.undo),
    redo: () => travel(queue.redo),
    rename: (title: string) =>
      queue.edit((now) => ({ ...now, title }), { key: "title", ongoing: true }),
    remove: (id: string) => queue.edit(onParts((all) => all.filter((each) => each.id !== id))),
    addSlide: (layout: string) => add("addSlide", { layout }),
    setLayout: (slideId: string, layout: string) =>
      invokeOn(slideId, "setLayout", () => ({ slideId, layout })),
    setTheme: (name: string) =>
      invoke(
        "setTheme",
        () => ({ name }),
        (from, { theme }) => ({ ...from, theme }),
      ),

    /** Takes a part to what is now position `to`, counted without it. */
    move(id: string, to: number) {
      const next = parts(document).filter((each) => each.id !== id)[Math.max(to, 0)]?.id;
      queue.edit(onParts((all) => movedBefore(all, [id], next)));
    },

    duplicate(original: P) {
      const copy = { ...original, id: randomId() };
      queue.edit(withAfter(original.id, copy));
      select(copy.id);
    },

    /** Has every part written that is planned or has failed. */
    async build() {
      await queue.flush();
      const path = { artifact_id: props.artifact.id };
      await api.post("/api/artifacts/{artifact_id}/build", { path }).catch(toast.error);
    },
  };
}

/** When the selected part goes, the one that takes its place is selected. */
function useSelectedIndex<Doc>(newest: () => Part[], props: EditorProps<Doc>) {
  const { selectedPart, onSelectPart, artifact, version } = props;
  const [last, setLast] = useState(0);
  const find = () => newest().findIndex(({ id }) => id === selectedPart);
  const index = find() < 0 ? Math.max(Math.min(last, newest().length - 1), 0) : find();
  if (index !== last) setLast(index);
  const id = newest()[index]?.id ?? null;
  // A command may select a part that only the document on its way has.
  const awaited = selectedPart !== null && version < artifact.version;
  useEffect(() => {
    if (id !== selectedPart && !awaited && find() < 0) onSelectPart(id);
  });
  return index;
}
