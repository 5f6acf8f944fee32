import type { AnyField } from "../data/fields";
import type { DataField, Question } from "../data/model";
import { randomId } from "../lib/ids";

export type Kind = Question["type"];
export type Option = DataField["options"][number];

/** The server's limits. */
export const MOST = { name: 200, label: 5000, options: 500, fields: 200, entities: 50 };

const FAMILIES = {
  text: "text",
  longtext: "text",
  choice: "choice",
  multichoice: "multichoice",
  boolean: "boolean",
  rating: "rating",
  integer: "number",
  number: "number",
  date: "date",
  datetime: "datetime",
  email: "text",
  phone: "text",
  url: "text",
  ref: "ref",
  section: "section",
} as const satisfies Record<Kind, string>;

export const KINDS = Object.keys(FAMILIES) as Kind[];

/** Types of one family hold alike values, and their bounds mean the same. */
export const familyOf = (type: Kind) => FAMILIES[type];

export const hasOptions = (type: Kind) => type === "choice" || type === "multichoice";

export const mayBeUnique = (type: Kind) => !["multichoice", "boolean", "rating"].includes(type);

/** Its id is random, so it is never that of a removed one, whose answers are still stored. */
export const newOption = (label: string): Option => ({ id: randomId(), label });

export const blankField = () => ({
  id: randomId(),
  label: "",
  required: false,
  unique: false,
  default: null,
  min: null,
  max: null,
  options: [],
  to: null,
});

/** What some types cannot be without. */
export interface Makings {
  options: Option[];
  to: string | null;
}

/** Keeps every setting that still means what it did. */
export function retyped<F extends AnyField>(field: F, type: F["type"], makings: Makings): F {
  if (field.type === type) return field;
  const alike = familyOf(field.type) === familyOf(type);
  const fits = (value: unknown) => alike && (type !== "integer" || Number.isInteger(value));
  const keepsDefault = familyOf(type) === "text" ? alike && /text/.test(type) : fits(field.default);
  return {
    ...field,
    type,
    unique: field.unique && mayBeUnique(type),
    default: keepsDefault ? field.default : null,
    min: fits(field.min) ? field.min : null,
    max: fits(field.max) ? field.max : null,
    options: hasOptions(type) ? (hasOptions(field.type) ? field : makings).options : [],
    to: type === "ref" ? makings.to : null,
  };
}

/** The last option stays. */
export function withoutOption<F extends AnyField>(field: F, id: string): F {
  const options = field.options.filter((option) => option.id !== id);
  if (!options.length) return field;
  const rest = [field.default].flat().filter((chosen) => chosen !== id);
  const chosen = Array.isArray(field.default) ? rest : rest[0];
  return { ...field, options, default: rest.length ? chosen : null };
}

/** The entries of a pasted list, without their bullets or numbers. */
export const entriesOf = (text: string) =>
  text
    .split(/[\r\n\t]+/)
    .map((line) => line.replace(/^\s*(?:[-*•]\s+|\d+[.)]\s+|\d+、)/, "").trim())
    .filter(Boolean);

/** `name`, or with the first number after it that makes it none of `taken`. */
export function freeName(name: string, taken: { name: string | null }[]) {
  const stem = name.slice(0, MOST.name - 4).trim();
  let free = stem;
  for (let n = 2; taken.some((each) => each.name === free); n++) free = `${stem} ${n}`;
  return free;
}

/** Of the field's type, whatever its bounds. For a multichoice, one of its options. */
export function isValue({ type, options }: AnyField, value: unknown) {
  if (hasOptions(type)) return options.some(({ id }) => id === value);
  if (familyOf(type) === "text") return typeof value === "string";
  if (type === "boolean") return typeof value === "boolean";
  if (type === "number") return Number.isFinite(value);
  if (type === "date") return /^\d{4}-\d\d-\d\d$/.test(String(value));
  if (type === "datetime") return typeof value === "string" && /^\d{4}.{4,6}[T ]\d/.test(value);
  return Number.isSafeInteger(value);
}
