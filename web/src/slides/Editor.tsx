import "./slides.css";
import { Play, Presentation, Redo2, Undo2 } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { Tool } from "../canvas/editing/controls";
import { LookContext } from "../canvas/SlideView";
import { useShortcut } from "../lib/keys";
import type { EditorProps } from "../stage/vertical";
import { Button, EmptyState, ErrorNotice, useCommonStrings } from "../ui";
import type { Deck } from "./deck";
import { Filmstrip } from "./Filmstrip";
import { Presenter } from "./Presenter";
import { LayoutPicker, ThemePicker } from "./pickers";
import { useStrings } from "./strings";
import { type DeckEditing, useDeck } from "./useDeck";
import { Viewer, Workspace } from "./Workspace";

export default function Editor(props: EditorProps<Deck>) {
  const t = useStrings();
  const { canEdit, assetUrl, artifact } = props;
  const editing = useDeck(props);
  const { deck, slide } = editing;
  const { theme, language } = deck;
  const look = useMemo(() => ({ theme, language, assetUrl }), [theme, language, assetUrl]);
  const [presenting, setPresenting] = useState(false);
  const root = useRef<HTMLElement>(null);
  // Deleting what had the focus leaves it on the page, just when an undo is most likely.
  useShortcut((event) => {
    const target = event.target as Element;
    if (canEdit && (target === document.body || root.current?.contains(target)))
      onHistoryKey(event, editing);
  });
  return (
    <LookContext value={look}>
      <section
        className="slides"
        aria-label={t.editor}
        tabIndex={-1}
        ref={root}
        onBlur={editing.queue.flush}
      >
        <header className="slides-header">
          {canEdit ? (
            <DeckTools editing={editing} />
          ) : (
            <h3 className="grow truncate">{deck.title}</h3>
          )}
          <Button
            size="small"
            variant="primary"
            icon={Play}
            disabled={!slide}
            onClick={() => setPresenting(true)}
          >
            {t.present}
          </Button>
        </header>
        <Refusal editing={editing} />
        <div className="slides-body">
          <div className="slides-main">
            {!slide && (
              <EmptyState icon={Presentation} title={t.empty}>
                {canEdit && <LayoutPicker editing={editing} />}
              </EmptyState>
            )}
            {slide && canEdit && <Workspace editing={editing} slide={slide} artifact={artifact} />}
            {slide && !canEdit && <Viewer slide={slide} />}
          </div>
          <Filmstrip editing={editing} canEdit={canEdit} />
        </div>
      </section>
      {presenting && <Show editing={editing} onExit={() => setPresenting(false)} />}
    </LookContext>
  );
}

function onHistoryKey(event: KeyboardEvent, { undo, redo }: DeckEditing) {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  // What is typed in a form is not in the deck yet, so there the browser's own undo is right.
  if ((key !== "z" && key !== "y") || (event.target as Element).closest("form")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

function DeckTools({ editing }: { editing: DeckEditing }) {
  const t = useStrings();
  return (
    <>
      <input
        className="slides-title truncate"
        aria-label={t.title}
        placeholder={t.title}
        value={editing.deck.title}
        onChange={(event) => editing.rename(event.target.value)}
      />
      <span className="slides-saved muted small">
        {editing.refusal ? t.notSaved : editing.unsaved ? t.saving : t.saved}
      </span>
      <Tool icon={Undo2} label={t.undo} disabled={!editing.canUndo} onClick={editing.undo} />
      <Tool icon={Redo2} label={t.redo} disabled={!editing.canRedo} onClick={editing.redo} />
      <ThemePicker editing={editing} />
    </>
  );
}

function Refusal({ editing: { refusal, queue } }: { editing: DeckEditing }) {
  const t = useStrings();
  const common = useCommonStrings();
  if (!refusal) return null;
  const choices = (
    <div className="slides-choices">
      <Button size="small" onClick={queue.retry}>
        {common.retry}
      </Button>
      <Button size="small" variant="ghost" onClick={queue.discard}>
        {t.discard}
      </Button>
    </div>
  );
  return (
    <div className="stage-bar">
      <ErrorNotice error={refusal} action={choices} />
    </div>
  );
}

/** A modal covers the page even where the screen cannot be had, and closes on Esc. */
function Show({
  editing: { deck, index, select },
  onExit,
}: {
  editing: DeckEditing;
  onExit(): void;
}) {
  const t = useStrings();
  return (
    <dialog
      ref={openModal}
      className="slides-show"
      aria-label={t.present}
      tabIndex={-1}
      onCancel={onExit}
    >
      <Presenter
        slides={deck.slides}
        index={index}
        onIndex={(to) => select(deck.slides[to]?.id ?? null)}
        onExit={onExit}
      />
    </dialog>
  );
}

function openModal(dialog: HTMLDialogElement) {
  dialog.showModal();
  dialog.focus();
  return () => dialog.close();
}
