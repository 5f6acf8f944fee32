import type { Question } from "../../lesson/model";
import type { Progress } from "../seams";

/** How a learner stands on some questions. An ungraded answer counts neither for nor against. */
export function tally(questions: Question[], answers: Progress["answers"]) {
  const marks = questions.map(({ id }) => answers[id]);
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  return {
    score: rounded(sum(marks.map((mark) => mark?.score ?? 0))),
    points: sum(questions.map(({ id, points }) => (answers[id]?.score === null ? 0 : points))),
    unanswered: marks.filter((mark) => !mark).length,
    ungraded: marks.filter((mark) => mark?.status === "ungraded").length,
  };
}

export const rounded = (score: number) => Math.round(score * 100) / 100;
