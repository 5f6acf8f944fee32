import { useState } from "react";
import { Input, Select } from "../ui";
import { useStrings } from "./setupStrings";
import type { Settings } from "./status";

export interface Group {
  label?: string;
  options: { value: string; label: string }[];
}

interface NameSelectProps {
  groups: Group[];
  value: string;
  placeholder?: string;
  disabled?: boolean;
  onChange(value: string): void;
}

// No model's name starts with a space.
const OTHER = " other";

/** A list of models that also takes a name which is not on it. Put it in a `Field`. */
export function NameSelect({ groups, value, placeholder, disabled, onChange }: NameSelectProps) {
  const t = useStrings();
  const [typing, setTyping] = useState(false);
  const known = groups.flatMap((group) => group.options.map((option) => option.value));
  const entry = {
    required: true,
    spellCheck: false,
    autoCapitalize: "off",
    placeholder,
    value,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  if (!known.length) return <Input {...entry} />;
  return (
    <div className="stack tight grow">
      <Select
        disabled={disabled}
        value={typing ? OTHER : value}
        onChange={({ target }) => {
          const other = target.value === OTHER;
          setTyping(other);
          onChange(other ? "" : target.value);
        }}
      >
        {!typing && !known.includes(value) && <option>{value}</option>}
        {groups.map(({ label, options }) => {
          const items = options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ));
          return label
            ? options[0] && (
                <optgroup key={options[0].value} label={label}>
                  {items}
                </optgroup>
              )
            : items;
        })}
        <option value={OTHER}>{t.other}</option>
      </Select>
      {typing && <Input {...entry} id={undefined} aria-label={t.modelName} autoFocus />}
    </div>
  );
}

export const plainGroup = (names: string[]): Group => ({
  options: names.map((name) => ({ value: name, label: name })),
});

/** Every model that is set up, by its full name. */
export function modelGroups({ providers }: Settings, embedded: string): Group[] {
  return [
    { options: [{ value: "local", label: embedded }] },
    ...providers.map(({ id, name, models }) => ({
      label: name,
      options: models.map((model) => ({ value: `${id}:${model}`, label: model })),
    })),
  ];
}
