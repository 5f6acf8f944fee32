import "./widgets.css";
import "./exercises.css";
import { RotateCcw } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { themeVariables, useLook } from "../canvas/SlideView";
import type { Widget } from "../lesson/model";
import { Button } from "../ui";
import { MarksContext, marksOf, Note, type WidgetAction } from "./acting";
import { Cards } from "./Cards";
import { Failure } from "./Failure";
import { Matching } from "./Matching";
import type { WidgetOf } from "./model";
import { Ordering } from "./Ordering";
import { Page } from "./page/Page";
import { Plot } from "./plot/Plot";
import { useStrings } from "./strings";

export type { WidgetAction };

export interface WidgetProps {
  widget: Widget;
  /** What the teacher has done to it so far, in order. A shorter list starts it afresh. */
  actions: WidgetAction[];
  /** The address of the sandbox for a generated page. Without it, the page is given as `srcdoc`. */
  url?: string;
  /** The scene's key points, to show if the widget fails. Without them, the fault is shown. */
  fallback?: string[];
  onError?(message: string): void;
}

/** Fills its parent. It needs a `LookContext`. */
export function WidgetView(props: WidgetProps) {
  const { widget, actions } = props;
  const { theme, language } = useLook();
  const [seen, setSeen] = useState({ count: actions.length, rewinds: 0 });
  if (seen.count !== actions.length)
    setSeen({ count: actions.length, rewinds: seen.rewinds + Number(actions.length < seen.count) });
  // Every new version of a lesson has new objects, and must not undo what a learner has done.
  const content = useMemo(
    () => JSON.stringify([widget, widget.kind === "html" && theme]),
    [widget, theme],
  );
  return (
    <div className="widget" lang={language} data-kind={widget.kind} style={themeVariables(theme)}>
      {widget.kind === "html" ? (
        <Generated key={seen.rewinds + content} {...props} widget={widget} />
      ) : (
        <BuiltIn key={seen.rewinds + content} {...props} />
      )}
    </div>
  );
}

function Generated({
  widget,
  actions,
  url,
  fallback,
  onError,
}: WidgetProps & { widget: WidgetOf<"html"> }) {
  const t = useStrings();
  const [fault, setFault] = useState<string>();
  const reported = useRef(false);
  const fail = (message: string) => {
    setFault((first) => first ?? message);
    if (!reported.current) onError?.(message);
    reported.current = true;
  };
  return fault ? (
    <div className="widget-sheet">
      <Failure headline={t.failed} detail={fault} points={fallback}>
        <Button icon={RotateCcw} onClick={() => setFault(undefined)}>
          {t.retry}
        </Button>
      </Failure>
    </div>
  ) : (
    <Page html={widget.html} actions={actions} url={url} onFault={fail} />
  );
}

function BuiltIn({ widget, actions, fallback }: WidgetProps) {
  const t = useStrings();
  const sheet = useRef<HTMLDivElement>(null);
  const [touchedAfter, setTouchedAfter] = useState(0);
  const marks = marksOf(actions);
  // The teacher stops pointing once the learner takes over.
  const lit = touchedAfter === actions.length ? null : marks.lit;
  const takeOver = () => setTouchedAfter(actions.length);
  useEffect(() => {
    if (lit) sheet.current?.querySelector("[data-lit]")?.scrollIntoView({ block: "nearest" });
  }, [lit]);

  return (
    <MarksContext value={{ ...marks, lit }}>
      <div
        ref={sheet}
        className="widget-sheet"
        onPointerDownCapture={takeOver}
        onKeyDownCapture={takeOver}
      >
        {widget.kind === "ordering" && <Ordering items={widget.items} actions={actions} />}
        {widget.kind === "matching" && <Matching pairs={widget.pairs} actions={actions} />}
        {widget.kind === "cards" && widget.pairs.length > 0 && (
          <Cards pairs={widget.pairs} actions={actions} />
        )}
        {widget.kind === "plot" &&
          (widget.formula ? (
            <Plot plot={widget} formula={widget.formula} actions={actions} />
          ) : (
            <Failure headline={t.unreadable} detail={widget.expression} points={fallback} />
          ))}
        <Note part="" />
      </div>
    </MarksContext>
  );
}
