import type { Question } from "../model";

const blank = (text: string) => !text.trim();

/** The first thing a question lacks before it can be asked and marked, as its string's name. */
export function gapIn({ type, question, options, answer, rubric }: Question) {
  if (blank(question)) return "noQuestion";
  if (type === "short_answer") return [...answer, rubric].every(blank) ? "noMarking" : undefined;
  if (options.length < 2 || options.some(({ text }) => blank(text))) return "blankOption";
  return options.some(({ id }) => answer.includes(id)) ? undefined : "noKey";
}

export const hasGaps = (questions: Question[]) => !questions.length || questions.some(gapIn);
