import { useId } from "react";
import { type AnyField, isBlank } from "../data/fields";
import { FieldInput } from "../data/inputs/FieldInput";
import type { Query } from "../data/model";
import { Select } from "../ui";
import { Draft, type Settle } from "./drafts";
import { familyOf, isValue } from "./fields";
import { useStrings } from "./strings";

interface ValueInputProps {
  label: string;
  /** The label is for assistive technology alone. */
  bare?: boolean;
  field: AnyField;
  query: Query;
  value: unknown;
  /** Given a value of the field's type, or null for none. */
  onSettle: Settle<unknown>;
}

const TYPED = ["text", "number", "date", "datetime"];

/** A value that the document holds for a field: a default, a bound, or what a condition wants. */
export function ValueInput({ label, bare, field, query, value, onSettle }: ValueInputProps) {
  const t = useStrings();
  const id = useId();
  const choices = choicesOf(field, t);
  const settle = (given: unknown) => {
    if (isBlank(given)) return onSettle(null);
    return [given].flat().every((each) => isValue(field, each)) ? onSettle(given) : t.notValue;
  };
  return (
    <div className="field">
      <label id={`${id}-label`} htmlFor={id} className={bare ? "visually-hidden" : undefined}>
        {label}
      </label>
      <Draft value={value} onSettle={settle} atOnce={!TYPED.includes(familyOf(field.type))}>
        {(shown, onChange, error) =>
          choices ? (
            <Select
              id={id}
              value={String(shown ?? "")}
              onChange={({ target }) => onChange(choices[target.selectedIndex - 1]?.id ?? null)}
            >
              <option value="">{t.none}</option>
              {choices.map((choice) => (
                <option key={String(choice.id)} value={String(choice.id)}>
                  {choice.label}
                </option>
              ))}
            </Select>
          ) : (
            <FieldInput
              {...{ query, onChange, error }}
              field={{ ...field, label, required: false, min: null, max: topOf(field) }}
              value={shown}
              aria={{ id, "aria-labelledby": `${id}-label` }}
            />
          )
        }
      </Draft>
    </div>
  );
}

const topOf = ({ type, max }: AnyField) => (type === "rating" ? max : null);

/** A menu takes one line, and has a place for none. */
function choicesOf({ type, options }: AnyField, { yes, no }: { yes: string; no: string }) {
  const answers = [
    { id: true, label: yes },
    { id: false, label: no },
  ];
  return type === "boolean" ? answers : type === "choice" ? options : undefined;
}
