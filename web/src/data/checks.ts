import { type AnyField, isBlank, isText } from "./fields";

export type Fault =
  | { kind: "required" | "email" | "url" | "phone" | "integer" | "number" | "date" }
  | { kind: "min" | "max"; bound: number | string };

/** As in studio/data/values.py, which has the last word. */
const SHAPES = {
  email: /^[^@\s]+@[^@\s.]+(\.[^@\s.]+)+$/,
  url: /^https?:\/\/[^\s/?#]\S*$/i,
  phone: /^(?=(\P{Nd}*\p{Nd}){3})[+(\p{Nd}][-+().\p{Nd}\s/#*,ext]{2,39}$/iu,
};

/** What is wrong with a value, found without a request. */
export function check(field: AnyField, value: unknown): Fault | undefined {
  if (isBlank(value)) return field.required ? { kind: "required" } : undefined;
  return misshapen(field, value) ?? outOfBounds(field, value);
}

function misshapen({ type }: AnyField, value: unknown): Fault | undefined {
  switch (type) {
    case "email":
    case "url":
    case "phone":
      return SHAPES[type].test(String(value).trim()) ? undefined : { kind: type };
    case "integer":
      return Number.isSafeInteger(value) ? undefined : { kind: type };
    case "number":
      return Number.isFinite(value) ? undefined : { kind: type };
    case "date":
    case "datetime":
      return Number.isNaN(Date.parse(String(value))) ? { kind: "date" } : undefined;
  }
}

function outOfBounds(field: AnyField, value: unknown): Fault | undefined {
  const { type, min, max } = field;
  const scale = (it: unknown) => (type.startsWith("date") ? Date.parse(String(it)) : Number(it));
  // The server counts characters, not UTF-16 units.
  const counted = isText(field) || type === "multichoice";
  const size = counted ? [...(value as Iterable<unknown>)].length : scale(value);
  if (min != null && size < scale(min)) return { kind: "min", bound: min };
  if (max != null && size > scale(max)) return { kind: "max", bound: max };
}
