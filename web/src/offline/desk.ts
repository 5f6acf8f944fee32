import type { Lesson } from "../lesson/model";
import { remembered, type Store } from "../lib/store";
import type { Desk, Progress } from "../player/seams";
import { mark, questionsOf } from "./marking";

export const UNBEGUN: Progress = { place: null, answers: {}, projects: {} };

/** Tells lessons apart, and a lesson from a later export of it with other scenes or questions. */
export function fingerprint(lesson: Lesson): string {
  const text = JSON.stringify([
    lesson.title,
    lesson.scenes.map(({ id }) => id),
    questionsOf(lesson),
  ]);
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) >>> 0;
  return hash.toString(36);
}

export const rememberedProgress = (lesson: Lesson) =>
  remembered(`lesson.${fingerprint(lesson)}`, UNBEGUN);

/** Marks answers by the keys in the document. */
export function localDesk(lesson: Lesson, progress: Store<Progress>): Desk {
  const questions = new Map(questionsOf(lesson).map((question) => [question.id, question]));
  return {
    progress,
    unaided: true,
    moveTo: (place) => progress.set({ ...progress.get(), place }),
    async answer(_, questionId, given) {
      const [question, before] = [questions.get(questionId), progress.get()];
      if (!question || Object.hasOwn(before.answers, questionId)) return;
      const answers = { ...before.answers, [questionId]: mark(question, given) };
      progress.set({ ...before, answers });
    },
  };
}
