import { isBlank } from "../../data/fields";
import type { Condition, Question } from "../../data/model";

/** The sections and questions that these answers reveal. It mirrors verticals/form/asking.py. */
export function shown(questions: Question[], values: Record<string, unknown>): Question[] {
  const visible = new Map<string, Question>();
  const met = (condition: Condition | null) => {
    if (!condition) return true;
    const source = visible.get(condition.field);
    return source !== undefined && holds(condition, source, values[source.id]);
  };
  let inHiddenSection = false;
  for (const question of questions) {
    if (question.type === "section") inHiddenSection = !met(question.showIf);
    if (!inHiddenSection && met(question.showIf)) visible.set(question.id, question);
  }
  return [...visible.values()];
}

function holds({ op, value }: Condition, { type }: Question, given: unknown): boolean {
  const answer = type === "boolean" ? given === true : given;
  if (isBlank(answer)) return false;
  if (op === "answered") return true;
  if (value == null || value === "") return false;
  if (Array.isArray(answer)) return answer.includes(value) !== (op === "ne");
  const scale = (it: unknown) => (type.startsWith("date") ? Date.parse(String(it)) : it) as number;
  const [left, right] = [scale(answer), scale(value)];
  switch (op) {
    case "eq":
      return left === right;
    case "ne":
      return left !== right;
    case "lt":
      return left < right;
    case "lte":
      return left <= right;
    case "gt":
      return left > right;
    case "gte":
      return left >= right;
    case "contains":
      return String(answer).toLowerCase().includes(String(value).toLowerCase());
  }
}
