import "./plot.css";
import { RotateCcw, ScanLine } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { InlineMarkdown } from "../../markdown/Markdown";
import { Button, Tex } from "../../ui";
import { Note, useActions, useParts, type WidgetAction } from "../acting";
import type { Formula, Slider, WidgetOf } from "../model";
import { useStrings } from "../strings";
import { curveOf } from "./evaluate";
import { Graph } from "./Graph";
import { rangeOf, slidersOf, useValues, type Values } from "./sliders";
import { clamp, covering, roundStep, viewOf, written } from "./tracing";

const SETTLE_MS = 400;

interface PlotProps {
  plot: WidgetOf<"plot">;
  formula: Formula;
  actions: WidgetAction[];
}

function prepared(plot: WidgetOf<"plot">, formula: Formula) {
  const sliders = slidersOf(formula, plot.sliders);
  const initial: Values = Object.fromEntries(sliders.map(({ name, value }) => [name, value]));
  const [across, original] = [rangeOf(plot.xMin, plot.xMax), curveOf(formula, initial)];
  const extremes = sliders.flatMap(({ name, min, max }) =>
    [min, max].map((value) => curveOf(formula, { ...initial, [name]: value })),
  );
  return { sliders, initial, across, original, view: viewOf(original, extremes, across) };
}

export function Plot({ plot, formula, actions }: PlotProps) {
  const [t, part] = [useStrings(), useParts()];
  const [{ sliders, initial, across, original, view }] = useState(() => prepared(plot, formula));
  const [up, setUp] = useState(view);
  const { values, set, glide } = useValues(initial);
  const curve = useMemo(() => curveOf(formula, values), [formula, values]);
  // The axes hold still while a slider moves, and make room once it rests.
  useEffect(() => {
    const timer = setTimeout(() => setUp((now) => covering(now, curve, across)), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [curve, across]);

  useActions(actions, (action) => {
    if (action.type !== "widget_setState") return;
    const changes = sliders.flatMap(({ name, min, max }) => {
      const value = Number.parseFloat(String(action.state[name]));
      return Number.isNaN(value) ? [] : [[name, clamp(value, [min, max])]];
    });
    glide(Object.fromEntries(changes));
  });

  const reset = () => {
    glide(initial);
    setUp(view);
  };
  return (
    <div className="widget-plot">
      <figure>
        <span className="widget-axis">
          <InlineMarkdown text={plot.yLabel} />
        </span>
        <Graph curve={curve} original={original} across={across} up={up} />
        <span className="widget-axis" data-across>
          <InlineMarkdown text={plot.xLabel} />
        </span>
        <Note part="curve" />
      </figure>
      <div className="widget-controls">
        <div className="widget-formula" {...part("formula")}>
          <Tex tex={`\\displaystyle ${formula.latex}`} />
          <Note part="formula" />
        </div>
        {sliders.map((slider) => (
          <Control
            key={slider.name}
            slider={slider}
            symbol={formula.parameters[slider.name] ?? ""}
            value={values[slider.name] ?? slider.value}
            onChange={(value) => set({ [slider.name]: value })}
          />
        ))}
        {sliders.length > 0 && (
          <div className="row">
            <Button
              variant="ghost"
              icon={ScanLine}
              onClick={() => setUp(viewOf(curve, [], across))}
            >
              {t.fit}
            </Button>
            <Button variant="ghost" icon={RotateCcw} onClick={reset}>
              {t.reset}
            </Button>
          </div>
        )}
      </div>
    </div>
  );
}

interface ControlProps {
  slider: Slider;
  symbol: string;
  value: number;
  onChange(value: number): void;
}

function Control({ slider: { name, label, min, max }, symbol, value, onChange }: ControlProps) {
  const part = useParts();
  const step = roundStep([min, max], 100);
  // The browser counts steps from `min`, which must be a round number for the values to be.
  const [least, most] = [Math.ceil(min / step - 1e-6), Math.floor(max / step + 1e-6)];
  return (
    <label className="widget-slider" {...part(name)}>
      <span className="row">
        <Tex tex={symbol} />
        <span className="grow muted">
          <InlineMarkdown text={label === name ? "" : label} />
        </span>
        <b>{written(value)}</b>
      </span>
      <input
        type="range"
        aria-label={label || name}
        aria-valuetext={written(value)}
        min={Number((least * step).toPrecision(12))}
        max={Number((most * step).toPrecision(12))}
        step={Number(step.toPrecision(1))}
        value={value}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
      <Note part={name} />
    </label>
  );
}
