import { useState } from "react";
import { caption } from "../data/fields";
import type { DataField, Entity, Query } from "../data/model";
import { randomId } from "../lib/ids";
import { takeFocus } from "../modelling/Card";
import { type Editable, setting, within } from "../modelling/editable";
import { type Extras, FieldList } from "../modelling/FieldList";
import { blankField, freeName, KINDS } from "../modelling/fields";
import { useFields } from "../modelling/useFields";
import { Field, Select } from "../ui";
import { KeyName, Title } from "./names";
import { useStrings } from "./strings";

const FIELD_KINDS = KINDS.filter((kind) => kind !== "rating" && kind !== "section");

interface EntityFieldsProps {
  entity: Editable<Entity>;
  entities: Entity[];
  query: Query;
}

export function EntityFields({ entity, entities, query }: EntityFieldsProps) {
  const t = useStrings();
  const [selected, select] = useState<string | null>(null);
  const { id, fields: among } = entity.value;
  const fields = useFields<DataField>({
    list: within(entity, "fields"),
    entity: id,
    kinds: FIELD_KINDS,
    query,
    selected,
    select,
    blank: () => ({ ...blankField(), type: "text", name: freeName(t.newField, among) }),
    copyOf: (field) => ({ ...field, id: randomId(), name: freeName(field.name, among) }),
    target: () => entities.find((other) => other.id !== id)?.id ?? id,
  });

  const extras = (field: Editable<DataField>): Extras => {
    const target = entities.find((each) => each.id === field.value.to);
    const pointTo = (to: string) =>
      field.propose(setting({ to, default: null }), { entity: id, field: field.value.id });
    return {
      note: target && caption(target),
      title: (
        <Title
          ref={field.value.id === fields.fresh ? takeFocus : undefined}
          aria-label={t.fieldTitle}
          item={field}
          among={among}
          onFocus={fields.settled}
        />
      ),
      above: target && (
        <Field label={t.refersTo}>
          <Select value={target.id} onChange={(event) => pointTo(event.target.value)}>
            {entities.map((each) => (
              <option key={each.id} value={each.id}>
                {caption(each)}
              </option>
            ))}
          </Select>
        </Field>
      ),
      setting: <KeyName item={field} among={among} />,
    };
  };

  return <FieldList label={t.fields} addLabel={t.addField} fields={fields} extras={extras} />;
}
