import { PaintBucket, RotateCw } from "lucide-react";
import { api } from "../api/client";
import type { Artifact } from "../api/types";
import { useBench } from "../canvas/editing/bench";
import { ColorTool } from "../canvas/editing/controls";
import { FormatTools } from "../canvas/editing/FormatTools";
import { InsertTools } from "../canvas/editing/InsertTools";
import { SlideEditor } from "../canvas/editing/SlideEditor";
import type { Slide } from "../canvas/model";
import { SlideView } from "../canvas/SlideView";
import { Button, Textarea, toast } from "../ui";
import { AskBox } from "./AskBox";
import { LayoutPicker } from "./pickers";
import { useStrings } from "./strings";
import type { DeckEditing } from "./useDeck";

interface WorkspaceProps {
  editing: DeckEditing;
  slide: Slide;
  artifact: Artifact;
}

/** The selected slide with its tools, its notes and the box that asks for a change. */
export function Workspace({ editing, slide, artifact }: WorkspaceProps) {
  const t = useStrings();
  const bench = useBench(editing.hostOf(slide));
  const ready = slide.status === "ready";
  const set = (name: "notes" | "background", value: string, ongoing?: boolean) =>
    bench.change((now) => ({ ...now, [name]: value }), { key: `${slide.id}.${name}`, ongoing });
  const retry = () =>
    api
      .post("/api/artifacts/{artifact_id}/retry", { path: { artifact_id: artifact.id } })
      .catch(toast.error);
  return (
    <>
      <div className="slides-toolbars">
        <div className="slides-toolbar">
          <div className="canvas-tools">
            <LayoutPicker editing={editing} />
            <hr />
          </div>
          <InsertTools bench={bench} />
          <fieldset className="canvas-tools" aria-label={t.thisSlide} disabled={!ready}>
            <hr />
            <LayoutPicker editing={editing} slide={slide} />
            <ColorTool
              icon={PaintBucket}
              label={t.background}
              value={slide.background}
              onPick={(color, ongoing) => set("background", color, ongoing)}
            />
          </fieldset>
        </div>
        <div className="slides-toolbar slides-context">
          {bench.selected.length > 0 ? (
            <FormatTools bench={bench} />
          ) : ready || artifact.status === "building" ? (
            <span className="muted small truncate">{ready ? t.hint : slide.plan}</span>
          ) : (
            <Button size="small" icon={RotateCw} onClick={retry}>
              {t.writeAgain}
            </Button>
          )}
        </div>
      </div>
      {ready ? <SlideEditor bench={bench} /> : <Still slide={slide} />}
      <fieldset className="slides-below" disabled={!ready}>
        <AskBox
          label={t.askSlide}
          subject={slide}
          onAsk={(request) => editing.ask(request, slide.id)}
        />
        <Textarea
          className="slides-notes"
          rows={2}
          aria-label={t.notes}
          placeholder={t.notes}
          value={slide.notes}
          onChange={(event) => set("notes", event.target.value, true)}
        />
      </fieldset>
    </>
  );
}

/** For those who may only look. */
export function Viewer({ slide }: { slide: Slide }) {
  const t = useStrings();
  return (
    <>
      <Still slide={slide} />
      {slide.notes && (
        <aside className="slides-below slides-said muted" aria-label={t.notes}>
          {slide.notes}
        </aside>
      )}
    </>
  );
}

function Still({ slide }: { slide: Slide }) {
  return (
    <div className="canvas-desk slides-still">
      <SlideView slide={slide} playable />
    </div>
  );
}
