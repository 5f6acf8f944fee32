import { useState } from "react";
import {
  Field,
  FormDialog,
  Input,
  Notice,
  Select,
  Switch,
  Textarea,
  useCommonStrings,
} from "../../ui";
import type { ElementOf, SlideElement } from "../model";
import { SlideView } from "../SlideView";
import type { Bench } from "./bench";
import { type Fields, withFields } from "./changes";
import { GridEditor } from "./GridEditor";
import { chartData, chartGrid } from "./grid";
import { useStrings } from "./strings";

type ChartType = ElementOf<"chart">["chartType"];

const CHART_TYPES: ChartType[] = [
  "column",
  "bar",
  "line",
  "area",
  "pie",
  "ring",
  "radar",
  "scatter",
];

const CONTENT = /^(chartType|labels|series|rows|header|latex|code|language|alt|emoji)$/;

const contentOf = (element: SlideElement): Fields =>
  Object.fromEntries(Object.entries(element).filter(([name]) => CONTENT.test(name)));

const lacksNumbers = (element: SlideElement) =>
  element.type === "chart" && element.series.some(({ values }) => values.some(Number.isNaN));

/** Edits what a chart, table, formula, code block, picture or clip holds, under a preview. */
export function ContentDialog({ element, bench }: { element: SlideElement; bench: Bench }) {
  const t = useStrings();
  const common = useCommonStrings();
  const [fields, setFields] = useState(() => contentOf(element));
  const draft = { ...element, ...fields } as SlideElement;
  const incomplete = lacksNumbers(draft);
  const playable = element.type === "video" || element.type === "audio";
  const previewed = withFields(new Map(incomplete ? [] : [[element.id, fields]]));
  return (
    <FormDialog
      title={t[element.type]}
      size="wide"
      submitLabel={common.save}
      incomplete={incomplete}
      onClose={() => bench.select([element.id])}
      onSubmit={async () => bench.fill(element, fields)}
    >
      <div className="canvas-preview" aria-hidden={!playable}>
        <SlideView slide={previewed(bench.slide)} playable={playable} />
      </div>
      <Form draft={draft} set={(more) => setFields({ ...fields, ...more } as Fields)} />
      {incomplete && <Notice tone="warning">{t.numbersOnly}</Notice>}
    </FormDialog>
  );
}

interface FormProps<Draft = SlideElement> {
  draft: Draft;
  set(fields: Fields): void;
}

function Form({ draft, set }: FormProps) {
  const t = useStrings();
  const bound = (name: string, value: string) => ({
    value,
    onChange: (event: { target: { value: string } }) => set({ [name]: event.target.value }),
  });
  const source = { className: "canvas-source", spellCheck: false, autoCapitalize: "off" };
  switch (draft.type) {
    case "chart":
      return <ChartForm draft={draft} set={set} />;
    case "table":
      return (
        <>
          <GridEditor grid={draft.rows} onChange={(rows) => set({ rows })} />
          <Switch label={t.header} checked={draft.header} onChange={(header) => set({ header })} />
        </>
      );
    case "latex":
      return (
        <Field label="LaTeX" hint={t.latexHint}>
          <Textarea {...source} {...bound("latex", draft.latex)} />
        </Field>
      );
    case "code":
      return (
        <>
          <Field label={t.code}>
            <Textarea {...source} rows={8} wrap="off" {...bound("code", draft.code)} />
          </Field>
          <Field label={t.language}>
            <Input
              placeholder="python"
              autoCapitalize="off"
              {...bound("language", draft.language)}
            />
          </Field>
        </>
      );
    case "video":
    case "audio":
      return (
        <Field label={t.alt} hint={t.clipHint}>
          <Input {...bound("alt", draft.alt)} />
        </Field>
      );
    case "image":
      return draft.src ? (
        <Field label={t.alt} hint={t.altHint}>
          <Input {...bound("alt", draft.alt)} />
        </Field>
      ) : (
        <Field label={t.emoji} hint={t.emojiHint}>
          <Input {...bound("emoji", draft.emoji)} />
        </Field>
      );
  }
}

function ChartForm({ draft, set }: FormProps<ElementOf<"chart">>) {
  const t = useStrings();
  // Cells are kept as they were typed: "1." and "-" are on their way to being numbers.
  const [grid, setGrid] = useState(() => chartGrid(draft));
  return (
    <>
      <Field label={t.chartType}>
        <Select
          value={draft.chartType}
          onChange={(event) => set({ chartType: event.target.value as ChartType })}
        >
          {CHART_TYPES.map((type) => (
            <option key={type} value={type}>
              {t[`${type}Chart`]}
            </option>
          ))}
        </Select>
      </Field>
      <GridEditor
        numeric
        grid={grid}
        onChange={(next) => {
          setGrid(next);
          set(chartData(next));
        }}
      />
    </>
  );
}
