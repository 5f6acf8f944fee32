import { useState } from "react";
import type { Change } from "../canvas/sync/EditQueue";
import { type AnyField, isBlank } from "../data/fields";
import type { Query } from "../data/model";
import { toast } from "../ui";
import { addedAfter, type Editable, removed } from "./editable";
import { hasOptions, MOST, newOption, retyped } from "./fields";
import { useStrings } from "./strings";

/** With more different answers than this, a question that becomes a choice starts afresh. */
const MOST_SEEDED = 50;

export type Fielding<F extends AnyField> = ReturnType<typeof useFields<F>>;

interface FieldsOptions<F extends AnyField> {
  list: Editable<F[]>;
  entity: string;
  query: Query;
  kinds: F["type"][];
  selected: string | null;
  select(id: string | null): void;
  /** A new text field, with a title that suits `type`. */
  blank(type: F["type"]): F;
  copyOf(field: F): F;
  /** What a new `ref` points to. */
  target(): string;
}

/** All that can be done to a form's questions or to a table's fields. */
export function useFields<F extends AnyField>(options: FieldsOptions<F>) {
  const { list, entity, query, selected, select } = options;
  const t = useStrings();
  const [fresh, setFresh] = useState<string>();

  const typed = (type: F["type"], labels = [t.option(1), t.option(2)]): Change<F> => {
    const makings = {
      options: labels.map(newOption),
      to: type === "ref" ? options.target() : null,
    };
    return (field) => retyped(field, type, makings);
  };

  function insert(field: F, after: string | null) {
    if (list.value.length >= MOST.fields) return toast.info(t.most(MOST.fields));
    list.edit(addedAfter(after, [field]));
    setFresh(field.id);
    select(field.id);
  }

  /** The answers so far, which must all be options if they are to be converted. */
  async function answersTo(id: string) {
    const request = { op: "count", entity, groupBy: id };
    const { groups } = await query<{ groups: { value: unknown }[] }>(request);
    const labels = groups.flatMap(({ value }) => (isBlank(value) ? [] : String(value)));
    return labels.length && labels.length <= MOST_SEEDED ? labels : undefined;
  }

  return {
    ...options,
    /** The one just added, until its title has had the focus. */
    fresh,
    settled: () => setFresh(undefined),
    add: (type: F["type"], after = selected) => insert(typed(type)(options.blank(type)), after),
    duplicate: (field: F) => insert(options.copyOf(field), field.id),

    async remove({ id }: F) {
      if (await list.propose(removed(id), { entity, field: id })) select(null);
    },

    async retype({ value: { id, type: old }, propose }: Editable<F>, type: F["type"]) {
      if (type === old) return;
      const seeded = hasOptions(type) && !hasOptions(old);
      const labels = seeded ? await answersTo(id).catch(() => undefined) : undefined;
      await propose(typed(type, labels), { entity, field: id });
    },
  };
}
