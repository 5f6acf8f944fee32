import { Redo2, Undo2 } from "lucide-react";
import type { RefObject } from "react";
import { Tool } from "../canvas/editing/controls";
import { useShortcut } from "../lib/keys";
import { Button, ErrorNotice, useCommonStrings } from "../ui";
import { useStrings } from "./strings";
import type { Editing, Part, Themed } from "./useParts";

interface Props<Doc extends Themed, P extends Part> {
  editing: Editing<Doc, P>;
}

/** What of an `Editing` any editor that saves through a queue has. */
interface Saving
  extends Pick<Editing<Themed, Part>, "refusal" | "unsaved" | "canUndo" | "canRedo"> {
  queue: { retry(): void; discard(): void };
  undo(): void;
  redo(): void;
}

/** Undo and redo by keyboard, from within `root`. */
export function useHistoryKeys(
  root: RefObject<HTMLElement | null>,
  editing?: { undo(): void; redo(): void },
) {
  useShortcut((event) => {
    const target = event.target as Element;
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    // Deleting what had the focus leaves it on the page, just when an undo is most likely.
    if (!editing || !(target === document.body || root.current?.contains(target))) return;
    // What is typed in a form is not in the document yet, so there the browser's own undo is right.
    if ((key !== "z" && key !== "y") || target.closest("form, [data-draft=true]")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) editing.redo();
    else editing.undo();
  });
}

/** The document's title, whether it is saved, and undo and redo. */
export function TitleTools<Doc extends Themed, P extends Part>({
  editing,
  label,
}: Props<Doc, P> & { label: string }) {
  return (
    <>
      <input
        className="slides-title truncate"
        aria-label={label}
        placeholder={label}
        value={editing.document.title}
        onChange={(event) => editing.rename(event.target.value)}
      />
      <HistoryTools editing={editing} />
    </>
  );
}

export function HistoryTools({ editing }: { editing: Saving }) {
  const t = useStrings();
  return (
    <>
      <span className="slides-saved muted small">
        {editing.refusal ? t.notSaved : editing.unsaved ? t.saving : t.saved}
      </span>
      <Tool icon={Undo2} label={t.undo} disabled={!editing.canUndo} onClick={editing.undo} />
      <Tool icon={Redo2} label={t.redo} disabled={!editing.canRedo} onClick={editing.redo} />
    </>
  );
}

export function Refusal({ editing: { refusal, queue } }: { editing: Saving }) {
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
