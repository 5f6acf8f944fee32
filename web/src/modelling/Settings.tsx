import type { ReactNode } from "react";
import type { AnyField } from "../data/fields";
import type { Query } from "../data/model";
import { Field, Switch } from "../ui";
import { Draft, DraftInput } from "./drafts";
import { type Editable, setting } from "./editable";
import { familyOf, mayBeUnique } from "./fields";
import { useStrings } from "./strings";
import { ValueInput } from "./ValueInput";

interface SettingsProps {
  field: Editable<AnyField>;
  query: Query;
  children: ReactNode;
}

/** A field's default, bounds and uniqueness, all of which the server may refuse. */
export function Settings({ field, query, children }: SettingsProps) {
  const t = useStrings();
  const { type, unique, default: preset } = field.value;
  return (
    <div className="stack modelling-settings">
      <Bounds field={field} query={query} />
      <ValueInput
        label={t.default}
        field={field.value}
        query={query}
        value={preset}
        onSettle={(value) => field.attempt(setting({ default: value }))}
      />
      {children}
      {(unique || mayBeUnique(type)) && (
        <Draft atOnce value={unique} onSettle={(unique) => field.attempt(setting({ unique }))}>
          {(checked, onChange, problem) => (
            <Switch
              label={t.unique}
              hint={t.uniqueHint}
              checked={problem ? unique : checked}
              onChange={onChange}
            />
          )}
        </Draft>
      )}
    </div>
  );
}

function Bounds({ field, query }: Omit<SettingsProps, "children">) {
  const t = useStrings();
  const family = familyOf(field.value.type);
  const labels = {
    text: { min: t.shortest, max: t.longest },
    multichoice: { min: t.fewest, max: t.mostChoices },
    number: { min: t.lowest, max: t.highest },
    date: { min: t.earliest, max: t.latest },
    datetime: { min: t.earliest, max: t.latest },
  };
  if (!(family in labels)) return null;
  const timed = family === "date" || family === "datetime";

  function settle(end: "min" | "max", bound: AnyField["min"]) {
    const [min, max] = end === "min" ? [bound, field.value.max] : [field.value.min, bound];
    const size = (value: string | number) => (timed ? Date.parse(String(value)) : Number(value));
    if (min !== null && max !== null && size(min) > size(max)) return t.crossed;
    if (!timed && family !== "number" && !/^\d*$/.test(String(bound ?? ""))) return t.notCount;
    return field.attempt(setting({ [end]: bound }));
  }

  return (
    <div className="modelling-pair" data-wide={family === "datetime"}>
      {(["min", "max"] as const).map((end) => {
        const label = labels[family as keyof typeof labels][end];
        return timed ? (
          <ValueInput
            key={end}
            label={label}
            field={field.value}
            query={query}
            value={field.value[end]}
            onSettle={(value) => settle(end, value as string | null)}
          />
        ) : (
          <Field key={end} label={label}>
            <DraftInput
              type="number"
              step="any"
              value={String(field.value[end] ?? "")}
              onSettle={(text) => settle(end, text ? Number(text) : null)}
            />
          </Field>
        );
      })}
    </div>
  );
}
