import "./slide.css";
import { CircleAlert } from "lucide-react";
import { type CSSProperties, createContext, type ReactNode, use } from "react";
import { Chart } from "./Chart";
import { Clip } from "./clips";
import { Code, Formula, Table } from "./figures";
import { Line, Picture, Shape } from "./graphics";
import {
  fontStack,
  paint,
  placed,
  type Slide,
  type SlideElement,
  type Theme,
  WIDTH,
} from "./model";
import { useStrings } from "./strings";
import { Paragraphs, TextBox } from "./Text";

/** What all the slides of a document share. */
export interface Look {
  theme: Theme;
  language: string;
  assetUrl(source: string): string;
}

export const LookContext = createContext<Look | undefined>(undefined);

export const useLook = () => use(LookContext) as Look;

interface SlideViewProps {
  slide: Slide;
  /** People can work the controls of its video and sound. */
  playable?: boolean;
  /** Drawn over the slide in its 1000×562 pixels, and not clipped. `--scale` is their size. */
  children?: ReactNode;
}

/** A slide as wide as its parent. It needs a `LookContext`. */
export function SlideView({ slide, playable = false, children }: SlideViewProps) {
  const { theme, language } = useLook();
  return (
    <div ref={followWidth} className="canvas" style={themeVariables(theme)}>
      <div
        className="canvas-page"
        lang={language}
        data-status={slide.status}
        aria-busy={slide.status === "pending"}
        style={{ background: paint(slide.background) }}
      >
        {slide.elements.map((element) => (
          <div
            key={element.id}
            className="canvas-element"
            data-element-id={element.id}
            data-type={element.type}
            data-slot={element.slot}
            aria-hidden={element.slot === "decor" && element.type !== "text"}
            style={placed(element)}
          >
            <Drawing element={element} playable={playable} />
          </div>
        ))}
        {slide.status !== "ready" && <Unwritten slide={slide} />}
      </div>
      {children && <div className="canvas-overlay">{children}</div>}
    </div>
  );
}

/** Text is laid out at one size and then scaled, so it wraps alike in a thumbnail and on a wall. */
function followWidth(frame: HTMLDivElement) {
  const observer = new ResizeObserver(([entry]) =>
    frame.style.setProperty("--scale", String((entry?.contentRect.width ?? 0) / WIDTH)),
  );
  observer.observe(frame);
  return () => observer.disconnect();
}

export function themeVariables({ colors, fonts }: Theme): CSSProperties {
  return Object.fromEntries([
    ...Object.entries(colors).map(([role, hex]) => [`--slide-${role}`, hex]),
    ...Object.entries(fonts).map(([role, font]) => [`--slide-${role}-font`, fontStack(font)]),
  ]);
}

function Drawing({ element, playable }: { element: SlideElement; playable: boolean }) {
  const { theme, assetUrl } = useLook();
  switch (element.type) {
    case "text":
      return (
        <TextBox text={element}>
          <Paragraphs paragraphs={element.paragraphs} />
        </TextBox>
      );
    case "image":
      return <Picture image={element} url={element.src && assetUrl(element.src)} />;
    case "video":
    case "audio":
      return <Clip clip={element} playable={playable} assetUrl={assetUrl} />;
    case "shape":
      return <Shape shape={element} />;
    case "line":
      return <Line line={element} />;
    case "chart":
      return <Chart chart={element} theme={theme} />;
    case "table":
      return <Table table={element} />;
    case "latex":
      return <Formula formula={element} />;
    case "code":
      return <Code code={element} />;
  }
}

function Unwritten({ slide }: { slide: Slide }) {
  const t = useStrings();
  const color = paint(slide.background === "cover" ? "onCover" : "muted");
  return slide.status === "pending" ? (
    <div className="canvas-pending" role="img" aria-label={t.pending} style={{ color }}>
      <i />
      <i />
      <i />
    </div>
  ) : (
    <div className="canvas-failed" style={{ color }}>
      <CircleAlert />
      {t.failed}
    </div>
  );
}
