import type { Lesson, Question } from "../lesson/model";
import type { Marked, Progress } from "../player/seams";

export const questionsOf = (lesson: Lesson) =>
  lesson.scenes.flatMap((scene) => (scene.type === "quiz" ? scene.questions : []));

/** A short answer needs a model, and a guest's copy of a lesson has no keys. */
export const markable = (question: Question) =>
  question.type !== "short_answer" && question.answer.length > 0;

export function mark(question: Question, given: string[]): Marked {
  const { answer, explanation, points } = question;
  const shown = { given, answer, explanation, comment: "" };
  if (!markable(question)) return { ...shown, status: "ungraded", score: null };
  const right = new Set(given).size === answer.length && answer.every((id) => given.includes(id));
  return { ...shown, status: right ? "correct" : "incorrect", score: right ? points : 0 };
}

/** Out of 100, over the questions that can be marked. Null when there are none. */
export function percentage(questions: Question[], answers: Progress["answers"]): number | null {
  const counted = questions.filter(markable);
  const most = counted.reduce((sum, { points }) => sum + points, 0);
  const earned = counted.reduce((sum, { id }) => sum + (answers[id]?.score ?? 0), 0);
  return most ? Math.round((10_000 * earned) / most) / 100 : null;
}
