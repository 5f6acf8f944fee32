import { X } from "lucide-react";
import { useCallback, useState } from "react";
import { display } from "../data/display";
import { caption, isBlank } from "../data/fields";
import { FieldInput } from "../data/inputs/FieldInput";
import type { DataField, Query } from "../data/model";
import { useLoad } from "../lib/async";
import { language } from "../lib/i18n";
import { useStore } from "../lib/store";
import type { Closable } from "../shell/dialogs";
import { Field, FormDialog, IconButton, Select } from "../ui";
import type { Collection } from "./collection";
import { type Filter, operand, type Test, takesValue, testsOf } from "./filters";
import { refNames } from "./refs";
import { useStrings } from "./strings";

function useTestName() {
  const t = useStrings();
  return ({ type }: DataField, test: Test) => {
    const dated = type === "date" || type === "datetime";
    return dated && test === "gte" ? t.from : dated && test === "lte" ? t.until : t[test];
  };
}

const fresh = (field: DataField): Filter => ({ field, test: testsOf(field)[0], value: null });

interface FilterDialogProps extends Closable {
  fields: DataField[];
  first: DataField;
  query: Query;
  onAdd(filter: Filter): void;
}

export function FilterDialog({ fields, first, query, onAdd, onClose }: FilterDialogProps) {
  const t = useStrings();
  const testName = useTestName();
  const [filter, setFilter] = useState(fresh(first));
  const { field, test, value } = filter;
  return (
    <FormDialog
      title={t.filter}
      submitLabel={t.apply}
      incomplete={takesValue(test) && isBlank(value)}
      onSubmit={async () => onAdd(filter)}
      onClose={onClose}
    >
      <div className="columns">
        <Field label={t.field}>
          <Select
            value={field.id}
            onChange={({ target }) => setFilter(fresh(fields[target.selectedIndex] ?? first))}
          >
            {fields.map((each) => (
              <option key={each.id} value={each.id}>
                {caption(each)}
              </option>
            ))}
          </Select>
        </Field>
        <Field label={t.condition}>
          <Select
            value={test}
            onChange={({ target }) => setFilter({ ...filter, test: target.value as Test })}
          >
            {testsOf(field).map((each) => (
              <option key={each} value={each}>
                {testName(field, each)}
              </option>
            ))}
          </Select>
        </Field>
      </div>
      {takesValue(test) && (
        <FieldInput
          key={field.id}
          field={operand(field)}
          value={value}
          query={query}
          aria={{ "aria-label": t.value }}
          onChange={(value) => setFilter({ ...filter, value })}
        />
      )}
    </FormDialog>
  );
}

interface ChipProps {
  collection: Collection;
  filter: Filter;
  onRemove(): void;
}

export function FilterChip({ collection: { query, tables }, filter, onRemove }: ChipProps) {
  const t = useStrings();
  const spoken = useStore(language);
  const { field, test, value } = filter;
  const { data: names } = useLoad(
    useCallback(
      () => refNames({ query, tables }, field, [value], spoken),
      [query, tables, field, value, spoken],
    ),
  );
  return (
    <li className="results-chip">
      <span className="truncate">{caption(field)}</span>
      <span className="muted">{useTestName()(field, test)}</span>
      {takesValue(test) && (
        <strong className="truncate">{names?.get(value) ?? display(field, value, spoken)}</strong>
      )}
      <IconButton size="small" icon={X} label={t.removeFilter} onClick={onRemove} />
    </li>
  );
}
