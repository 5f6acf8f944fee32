import { memo, useMemo } from "react";
import { Chart } from "../canvas/Chart";
import { Formula } from "../canvas/figures";
import { Line, Shape } from "../canvas/graphics";
import { ACCENTS, type Theme } from "../canvas/model";
import type { ActionOf } from "../lesson/model";
import type { Drawing } from "./board";
import { boxOf } from "./geometry";
import { Grid, Note, Program } from "./written";

/** As `canvas/board_sizes.py` measures it. */
const FORMULA_SIZE = 32;
const MARKERS = ["#2b6cb0", "#d9662b", "#2f7d5b", "#b83280", "#6b46c1", "#2c7a7b"];

const elementOf = (drawing: Drawing) => ({ ...boxOf(drawing), id: drawing.id, slot: null });

/** A drawing as the slide element that is most like it. */
export const DrawingView = memo(({ drawing }: { drawing: Drawing }) => {
  const element = elementOf(drawing);
  switch (drawing.type) {
    case "wb_draw_text":
      return <Note note={drawing} />;
    case "wb_draw_table":
      return <Grid table={drawing} />;
    case "wb_draw_code":
      return <Program listing={drawing} />;
    case "wb_draw_chart":
      return <Plot chart={drawing} />;
    case "wb_draw_line":
      return <Stroke line={drawing} />;
    case "wb_draw_latex": {
      const latex = drawing.latex.trim().replace(/^\$+|\$+$/g, "");
      const sizes = { fontSize: FORMULA_SIZE, fittedSize: FORMULA_SIZE };
      const { color } = drawing;
      return <Formula formula={{ ...element, ...sizes, type: "latex", latex, color }} />;
    }
    case "wb_draw_shape": {
      const shape = drawing.shape === "circle" ? "ellipse" : drawing.shape;
      const look = { fill: drawing.fillColor, stroke: null, strokeWidth: 0, radius: 8, opacity: 1 };
      return <Shape shape={{ ...element, ...look, type: "shape", shape }} />;
    }
  }
});

function Stroke({ line }: { line: ActionOf<"wb_draw_line"> }) {
  const [atStart, atEnd] = line.points.map(Boolean);
  // A slide's line cannot have a head at its start alone, so that one is drawn backwards.
  const backwards = Boolean(atStart && !atEnd);
  return (
    <Line
      line={{
        ...elementOf(line),
        type: "line",
        flipX: line.startX > line.endX !== backwards,
        flipY: line.startY > line.endY !== backwards,
        color: line.color,
        // Heads grow with the stroke, and a thinner one would have none to speak of.
        strokeWidth: atStart || atEnd ? Math.max(line.width, 3.5) : line.width,
        dashed: line.style === "dashed",
        arrow: atStart && atEnd ? "both" : atStart || atEnd ? "end" : "none",
      }}
    />
  );
}

function Plot({ chart }: { chart: ActionOf<"wb_draw_chart"> }) {
  const { chartType, data } = chart;
  const inks = (chart.themeColors ?? []).join();
  const theme = useMemo(() => themeWith(inks ? inks.split(",") : []), [inks]);
  const series = data.series.map((values, index) => ({ name: data.legends[index] ?? "", values }));
  const plotted = { chartType, labels: data.labels, series, fontSize: 16 };
  return <Chart chart={{ ...elementOf(chart), ...plotted, type: "chart" }} theme={theme} />;
}

/** As much of a theme as a chart reads. */
function themeWith(inks: string[]) {
  const accents = ACCENTS.map((role, index) => [role, inks[index] ?? MARKERS[index]]);
  const paper = { background: "#ffffff", onAccent: "#ffffff", border: "#d9ddd6" };
  const colors = { ...Object.fromEntries(accents), ...paper, text: "#1c2620", muted: "#4b564f" };
  const body = { family: "Arial", fallbacks: ["Liberation Sans", "sans-serif"] };
  return { colors, fonts: { body } } as Theme;
}
