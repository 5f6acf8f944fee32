import "./slides.css";
import { Play, Presentation } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { type Slide, titleOf } from "../canvas/model";
import { LookContext, SlideView } from "../canvas/SlideView";
import type { EditorProps } from "../stage/vertical";
import { Button, EmptyState } from "../ui";
import { DECK, type Deck, type DeckEditing } from "./deck";
import { Filmstrip } from "./Filmstrip";
import { Refusal, TitleTools, useHistoryKeys } from "./history";
import { Presenter } from "./Presenter";
import { LayoutPicker, ThemePicker } from "./pickers";
import { useStrings } from "./strings";
import { useParts } from "./useParts";
import { Viewer, Workspace } from "./Workspace";

export default function Editor(props: EditorProps<Deck>) {
  const t = useStrings();
  const { canEdit, assetUrl, artifact } = props;
  const editing = useParts(props, DECK);
  const { document: deck, slide } = editing;
  const { theme, language } = deck;
  const look = useMemo(() => ({ theme, language, assetUrl }), [theme, language, assetUrl]);
  const [presenting, setPresenting] = useState(false);
  const root = useRef<HTMLElement>(null);
  useHistoryKeys(root, canEdit ? editing : undefined);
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
            <>
              <TitleTools editing={editing} label={t.title} />
              <ThemePicker editing={editing} />
            </>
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
          <Filmstrip
            editing={editing}
            canEdit={canEdit}
            words={t}
            titleOf={titleOf}
            Picture={Picture}
          />
        </div>
      </section>
      {presenting && <Show editing={editing} onExit={() => setPresenting(false)} />}
    </LookContext>
  );
}

const Picture = ({ part }: { part: Slide }) => <SlideView slide={part} />;

/** A modal covers the page even where the screen cannot be had, and closes on Esc. */
function Show({
  editing: { parts, index, select },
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
        slides={parts}
        index={index}
        onIndex={(to) => select(parts[to]?.id ?? null)}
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
