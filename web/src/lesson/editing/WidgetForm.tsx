import { Field } from "../../ui";
import { SANDBOX_URL } from "../../widgets/online";
import { WidgetView } from "../../widgets/WidgetView";
import type { Bound } from "../choices";
import type { SceneOf, Widget } from "../model";
import { DraftLine, DraftNumber, DraftWords, fieldsOf, List, Words } from "./fields";
import { useFormStrings } from "./formStrings";
import type { SceneProps } from "./useLesson";

type Plot = Extract<Widget, { kind: "plot" }>;

const UNTOUCHED: [] = [];
const SLIDER_NAMES = [..."abcdkmnpqrstuvw"];

export function WidgetForm({ editing, scene }: SceneProps<SceneOf<"interactive">>) {
  const t = useFormStrings();
  const { widget } = scene;
  return (
    <>
      {widget && (
        <figure className="lesson-preview" aria-label={t.preview}>
          <WidgetView
            key={JSON.stringify(widget)}
            widget={widget}
            actions={UNTOUCHED}
            url={SANDBOX_URL}
          />
        </figure>
      )}
      <Field label={t.instructions}>
        <Words
          value={scene.instructions}
          onChange={(instructions) => editing.set(scene, { instructions })}
        />
      </Field>
      {widget && (
        <Parameters value={widget} onChange={(widget) => editing.set(scene, { widget })} />
      )}
    </>
  );
}

function Parameters({ value, onChange }: Bound<Widget>) {
  const t = useFormStrings();
  switch (value.kind) {
    case "plot":
      return <PlotForm value={value} onChange={onChange} />;
    case "html":
      return (
        <Field label={t.html} hint={t.htmlHint}>
          <DraftWords
            className="lesson-code"
            spellCheck={false}
            value={value.html}
            onChange={(html) => onChange({ ...value, html, repaired: false })}
          />
        </Field>
      );
    case "ordering":
      return (
        <>
          <h3>{t.items}</h3>
          <List
            value={value.items}
            onChange={(items) => onChange({ ...value, items })}
            label={t.items}
            least={2}
            add={[t.addItem, () => ""]}
          >
            {(item, index) => <Words label={t.item(index + 1)} {...item} />}
          </List>
        </>
      );
    default:
      return (
        <>
          <h3>{t.pairs}</h3>
          <List
            value={value.pairs}
            onChange={(pairs) => onChange({ ...value, pairs })}
            label={t.pairs}
            least={1}
            add={[t.addPair, () => ({ front: "", back: "" })]}
          >
            {(pair) => (
              <>
                <Words label={t.front} className="lesson-short" {...fieldsOf(pair)("front")} />
                <Words label={t.back} {...fieldsOf(pair)("back")} />
              </>
            )}
          </List>
        </>
      );
  }
}

function PlotForm(plot: Bound<Plot>) {
  const t = useFormStrings();
  const field = fieldsOf(plot);
  const blankSlider = () => {
    const free = SLIDER_NAMES.find((name) => !plot.value.sliders.some((s) => s.name === name));
    return { name: free ?? "z", label: "", min: -5, max: 5, value: 1 };
  };
  return (
    <>
      <Field label={t.expression} hint={plot.value.formula ? t.expressionHint : t.unreadable}>
        <DraftLine className="lesson-code" spellCheck={false} {...field("expression")} />
      </Field>
      <div className="lesson-figures">
        {(["xMin", "xMax"] as const).map((end) => (
          <Field key={end} label={t[end]}>
            <DraftNumber {...field(end)} />
          </Field>
        ))}
        {(["xLabel", "yLabel"] as const).map((axis) => (
          <Field key={axis} label={t[axis]}>
            <DraftLine {...field(axis)} />
          </Field>
        ))}
      </div>
      <h3>{t.sliders}</h3>
      <List {...field("sliders")} cards label={t.sliders} add={[t.addSlider, blankSlider]}>
        {(slider, _, tools) => (
          <>
            <div className="lesson-heading">
              <Words
                label={t.sliderLabel}
                className="lesson-title"
                {...fieldsOf(slider)("label")}
              />
              {tools}
            </div>
            <div className="lesson-figures">
              <Field label={t.letter}>
                <DraftLine required pattern="[A-Za-z]\w{0,15}" {...fieldsOf(slider)("name")} />
              </Field>
              {(["min", "max", "value"] as const).map((name) => (
                <Field key={name} label={t[name]}>
                  <DraftNumber {...fieldsOf(slider)(name)} />
                </Field>
              ))}
            </div>
          </>
        )}
      </List>
    </>
  );
}
