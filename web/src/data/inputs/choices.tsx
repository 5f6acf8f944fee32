import { useId } from "react";
import { Select } from "../../ui/Field";
import { asksYesOrNo } from "../fields";
import type { ControlProps } from "./control";
import { useStrings } from "./strings";

/** More than this are a menu. */
const MOST_RADIOS = 7;

interface PickProps extends ControlProps {
  options: { id: unknown; label: string }[];
}

/** Short labels sit side by side. */
const layout = (options: PickProps["options"]) =>
  options.every((option) => option.label.length <= 14) ? "row" : "column";

export function ChoiceInput(props: ControlProps) {
  const { options } = props.field;
  const Pick = options.length > MOST_RADIOS ? Menu : Radios;
  return <Pick {...props} options={options} />;
}

export function BooleanInput(props: ControlProps) {
  const t = useStrings();
  const { field, value, onChange, aria } = props;
  const options = [
    { id: true, label: t.yes },
    { id: false, label: t.no },
  ];
  if (asksYesOrNo(field)) return <Radios {...props} options={options} />;
  return (
    <input
      {...aria}
      type="checkbox"
      className="datum-tick"
      checked={value === true}
      onChange={(event) => onChange(event.target.checked)}
    />
  );
}

export function MultiChoiceInput({ field, value, onChange, aria }: ControlProps) {
  const picked: unknown[] = Array.isArray(value) ? value : [];
  const { "aria-required": _, ...group } = aria; // A plain group cannot be required.
  const order = field.options.map((option): unknown => option.id);
  const toggle = (id: string, on: boolean) =>
    onChange(
      (on ? [...picked, id] : picked.filter((other) => other !== id)).sort(
        (a, b) => order.indexOf(a) - order.indexOf(b),
      ),
    );
  return (
    <fieldset {...group} className="datum-options" data-layout={layout(field.options)}>
      {field.options.map(({ id, label }) => (
        <label key={id} className="datum-option">
          <input
            type="checkbox"
            className="datum-tick"
            checked={picked.includes(id)}
            onChange={(event) => toggle(id, event.target.checked)}
          />
          <span>{label}</span>
        </label>
      ))}
    </fieldset>
  );
}

function Radios(props: PickProps) {
  const { options, value, onChange, aria } = props;
  const name = useId();
  return (
    <div {...aria} role="radiogroup" className="datum-options" data-layout={layout(options)}>
      {options.map(({ id, label }) => (
        <label key={String(id)} className="datum-option">
          <input
            type="radio"
            className="datum-tick"
            name={name}
            checked={value === id}
            onChange={() => onChange(id)}
          />
          <span>{label}</span>
        </label>
      ))}
      <Clear {...props} />
    </div>
  );
}

/** Radio buttons cannot be unticked. */
export function Clear({ field, value, onChange }: ControlProps) {
  const t = useStrings();
  if (field.required || value == null) return null;
  return (
    <button
      type="button"
      className="datum-clear"
      onClick={(event) => {
        event.currentTarget.parentElement?.querySelector("input")?.focus();
        onChange(null);
      }}
    >
      {t.clear}
    </button>
  );
}

export function Menu({ options, value, onChange, aria, blank }: PickProps & { blank?: string }) {
  const t = useStrings();
  const find = (key: string) => options.find((option) => String(option.id) === key);
  return (
    <Select
      {...aria}
      value={String(value ?? "")}
      onChange={(event) => onChange(find(event.target.value)?.id ?? null)}
    >
      <option value="">{blank ?? t.choose}</option>
      {options.map(({ id, label }) => (
        <option key={String(id)} value={String(id)}>
          {label}
        </option>
      ))}
    </Select>
  );
}
