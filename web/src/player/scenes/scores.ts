import type { Question } from "../../lesson/model";
import type { Progress } from "../seams";

/**
 * How a learner stands on some questions. An ungraded answer counts neither for nor against,
 * and until one is graded there are no points to score out of.
 */
export function tally(questions: Question[], answers: Progress["answers"]) {
  const marks = questions.map(({ id }) => answers[id]);
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  const graded = marks.some((mark) => mark && mark.score !== null);
  const counted = graded ? questions.filter(({ id }) => answers[id]?.score !== null) : [];
  return {
    score: rounded(sum(marks.map((mark) => mark?.score ?? 0))),
    points: sum(counted.map(({ points }) => points)),
    unanswered: marks.filter((mark) => !mark).length,
    ungraded: marks.filter((mark) => mark?.status === "ungraded").length,
  };
}

export const rounded = (score: number) => Math.round(score * 100) / 100;
