import { PaintBucket, RotateCw, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import type { Artifact } from "../api/types";
import { type Bench, useBench } from "../canvas/editing/bench";
import { ColorTool } from "../canvas/editing/controls";
import { FormatTools } from "../canvas/editing/FormatTools";
import { InsertTools } from "../canvas/editing/InsertTools";
import { SlideEditor } from "../canvas/editing/SlideEditor";
import type { Slide } from "../canvas/model";
import { SlideView } from "../canvas/SlideView";
import { Button, Textarea } from "../ui";
import { AskBox } from "./AskBox";
import type { DeckEditing } from "./deck";
import { LayoutPicker } from "./pickers";
import { useStrings } from "./strings";
import type { Designing } from "./useParts";

interface WorkspaceProps {
  editing: DeckEditing;
  slide: Slide;
  artifact: Artifact;
}

/** The selected slide with its tools, its notes and the box that asks for a change. */
export function Workspace({ editing, slide, artifact }: WorkspaceProps) {
  const t = useStrings();
  const bench = useBench(editing.hostOf(slide.id, slide));
  const ready = slide.status === "ready";
  const planned = artifact.status === "planned";
  const below = ready || !planned ? "notes" : "plan";
  const write = (text: string) =>
    bench.change((now) => ({ ...now, [below]: text }), {
      key: `${slide.id}.${below}`,
      ongoing: true,
    });
  return (
    <>
      <Toolbars editing={editing} bench={bench} partId={slide.id}>
        {planned ? (
          <>
            <Button size="small" variant="primary" icon={Sparkles} onClick={editing.build}>
              {t.build}
            </Button>
            <span className="muted small truncate">{t.planHint}</span>
          </>
        ) : ready || artifact.status === "building" ? (
          <span className="muted small truncate">{ready ? t.hint : slide.plan}</span>
        ) : (
          <Button size="small" icon={RotateCw} onClick={editing.build}>
            {t.writeAgain}
          </Button>
        )}
      </Toolbars>
      {ready || planned ? <SlideEditor bench={bench} /> : <Still slide={slide} />}
      <fieldset className="slides-below" disabled={!ready && !planned}>
        {below === "notes" && (
          <AskBox
            label={t.askSlide}
            subject={slide}
            onAsk={(request) => editing.ask(request, slide.id)}
          />
        )}
        <Textarea
          className="slides-notes"
          rows={2}
          aria-label={t[below]}
          placeholder={t[below]}
          value={slide[below]}
          onChange={(event) => write(event.target.value)}
        />
      </fieldset>
    </>
  );
}

interface ToolbarsProps {
  editing: Designing;
  bench: Bench;
  partId: string;
  /** Shown while nothing on the slide is selected. */
  children: ReactNode;
}

export function Toolbars({ editing, bench, partId, children }: ToolbarsProps) {
  const t = useStrings();
  const { slide } = bench;
  const paint = (background: string, ongoing?: boolean) =>
    bench.change((now) => ({ ...now, background }), { key: `${partId}.background`, ongoing });
  return (
    <div className="slides-toolbars">
      <div className="slides-toolbar">
        <div className="canvas-tools">
          <LayoutPicker editing={editing} />
          <hr />
        </div>
        <InsertTools bench={bench} />
        <fieldset
          className="canvas-tools"
          aria-label={t.thisSlide}
          disabled={slide.status !== "ready"}
        >
          <hr />
          <LayoutPicker editing={editing} partId={partId} />
          <ColorTool
            icon={PaintBucket}
            label={t.background}
            value={slide.background}
            onPick={paint}
          />
        </fieldset>
      </div>
      <div className="slides-toolbar slides-context">
        {bench.selected.length > 0 ? <FormatTools bench={bench} /> : children}
      </div>
    </div>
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
