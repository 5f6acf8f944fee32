import type { EChartsCoreOption } from "echarts/core";
import { ACCENTS, type ElementOf, fontStack, type Theme } from "./model";

type Chart = ElementOf<"chart">;

const MOST_LABELLED_BARS = 16;
/** More categories than this are thinned out, where fewer are wrapped. */
const MOST_WRAPPED_LABELS = 8;
const LETTER_EMS = 0.5;
const LEGEND_GAP_EMS = 0.8;
const LEAST_LEGEND_SIZE = 8;

export function chartOptions(chart: Chart, theme: Theme): EChartsCoreOption {
  const { colors } = theme;
  const { fontSize, series } = chart;
  const text = { color: colors.muted, fontSize, fontFamily: fontStack(theme.fonts.body) };
  const round = chart.chartType === "pie" || chart.chartType === "ring";
  const legend = round || series.length > 1;
  const heading = legend ? "" : series[0]?.name;
  const names = round ? chart.labels : series.map(({ name }) => name);
  const key = fittedLegend(names, chart);
  const margins = { top: fontSize * (heading ? 3.2 : 1), bottom: legend ? key.height : 4 };
  const draw = round ? slices : chart.chartType === "radar" ? web : axes;
  return {
    animation: false,
    color: names.map((_, index) => seriesColor(colors, index)),
    textStyle: text,
    title: { text: heading, left: "center", top: 0, textStyle: { ...text, fontWeight: "normal" } },
    legend: {
      show: legend,
      bottom: 0,
      icon: "circle",
      itemGap: key.fontSize * LEGEND_GAP_EMS,
      itemWidth: key.fontSize,
      itemHeight: key.fontSize,
      selectedMode: false,
      textStyle: { ...text, fontSize: key.fontSize },
    },
    // The default tooltip is HTML. This one is drawn, so a label can only ever be text.
    tooltip: { renderMode: "richText", confine: true, textStyle: { fontSize } },
    ...draw(chart, { colors, text, margins }),
  };
}

/** A slide cannot be scrolled, so a legend wraps, and shrinks to leave the chart its share. */
function fittedLegend(names: string[], { width, height: whole, fontSize: largest }: Chart) {
  for (let fontSize = largest; ; fontSize--) {
    let [rows, left] = [0, 0];
    for (const name of names) {
      const letters = name.replace(/[^ -\u2e7f]/gu, "ww").length;
      const needed = fontSize * (letters * LETTER_EMS + LEGEND_GAP_EMS + 1.5);
      if (needed > left) [rows, left] = [rows + 1, width];
      left -= needed;
    }
    const height = fontSize * (rows * (1 + LEGEND_GAP_EMS) + 0.6);
    if (height <= whole * 0.4 || fontSize <= LEAST_LEGEND_SIZE) {
      return { fontSize, height: Math.min(height, whole * 0.7) };
    }
  }
}

/** As `series_color` has it for the PPTX. */
function seriesColor(colors: Theme["colors"], index: number) {
  const accent = colors[ACCENTS[index % ACCENTS.length] ?? "accent"];
  const kept = 0.6 ** Math.floor(index / ACCENTS.length);
  const channel = (color: string, at: number) => Number.parseInt(color.slice(at, at + 2), 16);
  const mixed = (at: number) => channel(accent, at) * kept + channel(colors.text, at) * (1 - kept);
  return `rgb(${[1, 3, 5].map((at) => Math.round(mixed(at)))})`;
}

interface Style {
  colors: Theme["colors"];
  text: { color: string; fontSize: number; fontFamily: string };
  margins: { top: number; bottom: number };
}

function slices(chart: Chart, { colors, text, margins }: Style) {
  const ring = chart.chartType === "ring";
  const pie = {
    type: "pie",
    ...margins,
    name: chart.series[0]?.name,
    radius: [ring ? "57%" : 0, "95%"],
    data: chart.labels.map((name, index) => ({ name, value: chart.series[0]?.values[index] })),
    percentPrecision: 0,
    minShowLabelAngle: 14,
    label: { ...text, position: "inside", formatter: "{d}%", color: colors.onAccent },
    itemStyle: { borderColor: colors.background, borderWidth: 2 },
    emphasis: { scaleSize: 4 },
  };
  return { series: [pie] };
}

function web(chart: Chart, { colors, text, margins }: Style) {
  const all = chart.series.flatMap(({ values }) => values);
  const range = { min: Math.min(0, ...all), max: Math.max(...all) };
  const rule = { lineStyle: { color: colors.border } };
  const height = chart.height - margins.top - margins.bottom;
  const radar = {
    indicator: chart.labels.map((name) => ({ name, ...range })),
    center: ["50%", margins.top + height / 2],
    radius: Math.max(Math.min(height / 2 - 2 * text.fontSize, chart.width * 0.3), 1),
    axisName: text,
    axisLine: rule,
    splitLine: rule,
    splitArea: { show: false },
  };
  const data = chart.series.map(({ name, values }) => ({ name, value: values }));
  const look = { symbolSize: 8, lineStyle: { width: 3 }, areaStyle: { opacity: 0.12 } };
  return { radar, series: [{ type: "radar", data, ...look }] };
}

function axes(chart: Chart, { colors, text, margins }: Style) {
  const { chartType: kind, labels } = chart;
  const lying = kind === "bar";
  const bars = lying || kind === "column";
  const labelled = bars && labels.length * chart.series.length <= MOST_LABELLED_BARS;
  const rule = { lineStyle: { color: colors.border } };
  const value = { type: "value", axisLabel: text, axisLine: rule, splitLine: rule };
  const width = lying ? chart.width * 0.3 : (chart.width * 0.88) / labels.length;
  // ECharts would sooner break inside a word than after a hyphen.
  const formatter = (name: string) =>
    name.length * LETTER_EMS * text.fontSize > width ? name.replace(/^(.+-)(?=\D)/, "$1\n") : name;
  const wrapped = labels.length <= MOST_WRAPPED_LABELS && {
    interval: 0,
    overflow: "break",
    width,
    formatter,
  };
  const category = {
    type: "category",
    data: labels,
    inverse: lying,
    boundaryGap: kind !== "area",
    axisLabel: { ...text, ...wrapped },
    axisLine: rule,
    axisTick: { show: false },
  };
  const across = kind === "scatter" ? { ...value, scale: true } : category;
  const up = { ...value, show: !labelled };
  const label = { ...text, show: labelled, position: "outside", color: colors.text };
  const series = chart.series.map(({ name, values }) => ({
    name,
    data: kind === "scatter" ? values.map((y, index) => [abscissa(labels, index), y]) : values,
    ...(bars ? { type: "bar", label, barCategoryGap: "37%", barMaxWidth: 110 } : marks(kind)),
  }));
  return {
    grid: {
      ...margins,
      outerBoundsMode: "same",
      left: 8,
      right: text.fontSize * (lying && labelled ? 4 : 1),
    },
    xAxis: lying ? up : across,
    yAxis: lying ? across : up,
    series,
  };
}

function marks(kind: Chart["chartType"]) {
  if (kind === "scatter") return { type: "scatter", symbolSize: 12 };
  const area = kind === "area" && { areaStyle: { opacity: 0.3 }, showSymbol: false };
  return { type: "line", symbol: "circle", symbolSize: 9, lineStyle: { width: 3 }, ...area };
}

function abscissa(labels: string[], index: number) {
  const x = Number(labels[index]?.trim() || Number.NaN);
  return Number.isFinite(x) ? x : index + 1;
}
