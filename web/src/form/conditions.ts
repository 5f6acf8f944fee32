import type { Condition, Question } from "../data/model";
import { familyOf, isValue, type Kind } from "../modelling/fields";

export type Operator = Condition["op"];

export function operatorsFor(type: Kind): Operator[] {
  const family = familyOf(type);
  if (family === "text") return ["answered", "eq", "ne", "contains"];
  if (family === "multichoice") return ["contains", "eq", "ne", "answered"];
  if (["choice", "boolean"].includes(family)) return ["eq", "ne", "answered"];
  if (family === "ref") return ["answered", "eq", "ne"];
  return ["answered", "eq", "ne", "lt", "lte", "gt", "gte"];
}

/** The likeliest condition on a question. */
export function conditionOn({ id: field, type, options: [first] }: Question): Condition {
  const value = type === "boolean" ? true : (first?.id ?? null);
  return { field, op: operatorsFor(type)[0] ?? "answered", value };
}

const fits = ({ op, value }: Condition, asked: Question) =>
  operatorsFor(asked.type).includes(op) &&
  (op === "answered" || value === null || isValue(asked, value));

/** The questions that a condition of this one may be about. */
export const before = (fields: Question[], id: string) =>
  fields
    .slice(
      0,
      fields.findIndex((each) => each.id === id),
    )
    .filter(({ type }) => type !== "section");

/** A question that stands above the one it depends on, with that one. */
export function misplaced(fields: Question[]) {
  for (const [index, question] of fields.entries()) {
    const asked = fields.slice(index).find(({ id }) => id === question.showIf?.field);
    if (asked) return { question, asked };
  }
}

/** Without the conditions whose question, option or type has gone. */
export function withSoundConditions(fields: Question[]): Question[] {
  const earlier = new Map<string, Question>();
  return fields.map((question) => {
    const showIf = question.showIf && sound(question.showIf, earlier.get(question.showIf.field));
    if (question.type !== "section") earlier.set(question.id, question);
    return showIf === question.showIf ? question : { ...question, showIf };
  });
}

function sound(condition: Condition, asked?: Question): Condition | null {
  if (!asked) return null;
  // "Includes" becomes "is" when several choices become one.
  const single = asked.type === "choice" && condition.op === "contains";
  const meant: Condition = single ? { ...condition, op: "eq" } : condition;
  return fits(meant, asked) ? meant : null;
}
