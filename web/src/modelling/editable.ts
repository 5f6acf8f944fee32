import type { Diagnostic } from "../api/types";
import { movedBefore } from "../canvas/editing/changes";
import type { Change, EditOptions } from "../canvas/sync/EditQueue";
import type { Item } from "../canvas/sync/json";

/** What a change may put at risk: an entity's rows, one field's values, or who may reach them. */
export type Stake = { entity: string; field?: string } | "access";

/** A piece of the document, with the three ways to change it. */
export interface Editable<T> {
  value: T;
  /** Shown at once and stored behind. For what the server has no reason to refuse. */
  edit(change: Change<T>, options?: EditOptions): void;
  /** Made only if the server would take it. Otherwise resolves to the reason. */
  attempt(change: Change<T>): Promise<Diagnostic | undefined>;
  /** As `attempt`, but the person sees the migration first, or why there can be none. */
  propose(change: Change<T>, stake: Stake): Promise<boolean>;
}

function piece<Whole, T>(
  whole: Editable<Whole>,
  name: string,
  value: T,
  lift: (change: Change<T>) => Change<Whole>,
): Editable<T> {
  return {
    value,
    edit: (change, options) =>
      whole.edit(lift(change), { ...options, key: options?.key && `${name}/${options.key}` }),
    attempt: (change) => whole.attempt(lift(change)),
    propose: (change, stake) => whole.propose(lift(change), stake),
  };
}

export const within = <T, Key extends keyof T & string>(whole: Editable<T>, key: Key) =>
  piece(whole, key, whole.value[key], (change) => (now) => ({ ...now, [key]: change(now[key]) }));

/** If someone removes the item while a change to it is on its way, the change brings it back. */
export function member<T extends Item>(list: Editable<T[]>, item: T) {
  const before = list.value[list.value.indexOf(item) - 1]?.id;
  return piece(list, item.id, item, (change) => (items) => {
    const present = addedAfter(before, [item])(items);
    return present.map((each) => (each.id === item.id ? change(each) : each));
  });
}

/** Binds a control that is typed in or dragged: `<Words {...live(form, "title")} />`. */
export const live = <T, Key extends keyof T & string>(whole: Editable<T>, key: Key) => ({
  value: whole.value[key],
  onChange: (value: T[Key]) =>
    whole.edit((now) => ({ ...now, [key]: value }), { key, ongoing: true }),
});

export const setting =
  <T>(fields: Partial<NoInfer<T>>): Change<T> =>
  (now) => ({ ...now, ...fields });

/** Puts those that the list lacks after the item with this id, or else at the end. */
export const addedAfter =
  <T extends Item>(id: string | null | undefined, added: T[]): Change<T[]> =>
  (items) => {
    const missing = added.filter((each) => !items.some((item) => item.id === each.id));
    const place = items.findIndex((item) => item.id === id) + 1 || items.length;
    return items.toSpliced(place, 0, ...missing);
  };

export const removed =
  <T extends Item>(id: string): Change<T[]> =>
  (items) =>
    items.filter((item) => item.id !== id);

/** Takes an item to what is now position `to`, counted without it. */
export function moved<T extends Item>(items: T[], id: string, to: number): Change<T[]> {
  const next = removed<T>(id)(items)[to]?.id;
  return (now) => movedBefore(now, [id], next);
}
