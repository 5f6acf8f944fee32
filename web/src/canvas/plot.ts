import { BarChart, LineChart, PieChart, RadarChart, ScatterChart } from "echarts/charts";
import {
  GridComponent,
  LegendScrollComponent,
  TitleComponent,
  TooltipComponent,
} from "echarts/components";
import { init, use } from "echarts/core";
import { LabelLayout } from "echarts/features";
import { SVGRenderer } from "echarts/renderers";
import { chartOptions } from "./chartOptions";
import type { ElementOf, Theme } from "./model";

use([BarChart, LineChart, PieChart, RadarChart, ScatterChart]);
use([GridComponent, LegendScrollComponent, TitleComponent, TooltipComponent]);
use([LabelLayout, SVGRenderer]);

/** Draws into `host`, and gives the function that clears it. */
export function plot(host: HTMLElement, chart: ElementOf<"chart">, theme: Theme) {
  const drawing = init(host, null, { renderer: "svg", width: chart.width, height: chart.height });
  drawing.setOption(chartOptions(chart, theme));
  return () => drawing.dispose();
}
