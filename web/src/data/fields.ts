import type { DataField, Question } from "./model";

/** What an input needs to know, which a question and an entity's field both say. */
export type AnyField = DataField | Question;

const TEXT_TYPES = ["text", "longtext", "email", "url", "phone"];

export const isText = (field: AnyField) => TEXT_TYPES.includes(field.type);

export const isBlank = (value: unknown) =>
  value == null ||
  (typeof value === "string" && !value.trim()) ||
  (Array.isArray(value) && !value.length);

export const topRating = (field: AnyField) => Number(field.max ?? 5);

/** Whether a boolean asks for yes or no. A box would answer no for someone who overlooked it. */
export const asksYesOrNo = (field: AnyField) =>
  field.type === "boolean" && field.required && field.default == null;

export const isTickBox = (field: AnyField) => field.type === "boolean" && !asksYesOrNo(field);

/** The field by which people know a row. */
export const titleField = (fields: DataField[]) =>
  fields.find((field) => field.type === "text") ??
  fields.find(isText) ??
  fields.find((field) => !["ref", "boolean"].includes(field.type));

/** Its label, or else its name in words: `due_date` and `dueDate` give "Due date". */
export function caption({ label, name }: { label: string; name: string | null }): string {
  const words = (name ?? "")
    .replace(/_+/g, " ")
    .replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (capital) => ` ${capital.toLowerCase()}`);
  return label || words.charAt(0).toUpperCase() + words.slice(1);
}
