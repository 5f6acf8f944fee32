import { expect, test } from "vitest";
import type { Lesson, Question } from "../lesson/model";
import type { Progress } from "../player/seams";
import { UNBEGUN } from "./desk";
import { mark, percentage, questionsOf } from "./marking";
import { MOST_CHARS, resume, suspend } from "./suspending";

const options = Array.from({ length: 50 }, (_, at) => ({ id: `o${at}`, text: "" }));

/** Every third question wants a short answer. */
function lessonOf(scenes: number, questions: number): Lesson {
  const question = (scene: number, at: number) =>
    ({
      id: `q${scene}-${at}`,
      type: at % 3 === 2 ? "short_answer" : "multiple",
      options,
      answer: ["o1", "o49"],
      explanation: "",
      points: 1 + (at % 4),
    }) as Question;
  const quiz = (_: unknown, scene: number) => ({
    id: `s${scene}`,
    type: "quiz",
    questions: Array.from({ length: questions }, (_, at) => question(scene, at)),
  });
  return { title: "Long", scenes: Array.from({ length: scenes }, quiz) } as Lesson;
}

/** Every choice but the first is answered, and every other one rightly. */
function worked(lesson: Lesson, essay: string): Progress {
  const answers = questionsOf(lesson)
    .slice(1)
    .map((each, at) => {
      const given = each.type === "short_answer" ? [essay] : at % 2 ? each.answer : ["o0", "o48"];
      return [each.id, mark(each, given)];
    });
  const place = { sceneId: lesson.scenes.at(-1)?.id ?? null, action: 499 };
  return { ...UNBEGUN, place, answers: Object.fromEntries(answers) };
}

test("an ordinary lesson resumes whole", () => {
  const lesson = lessonOf(3, 5);
  const progress = worked(lesson, 'Zoë 王 said "1.5_2" 🌱');
  for (const place of [progress.place, null, { sceneId: null, action: 0 }])
    expect(resume(lesson, suspend(lesson, { ...progress, place }))).toEqual({ ...progress, place });
});

test("long short answers are cut, and say so", () => {
  const lesson = lessonOf(1, 9);
  const { answers } = resume(lesson, suspend(lesson, worked(lesson, "🌱光".repeat(3000))));
  expect(answers["q0-2"]?.given[0]).toMatch(/^(🌱光){80,}(🌱)?…$/u);
  expect(answers["q0-1"]?.given).toEqual(["o0", "o48"]);
});

test.each([
  [1, 100, true],
  [100, 100, true],
  [200, 100, false],
])("%i quizzes of %i questions keep the place and the score", (scenes, questions, whole) => {
  const lesson = lessonOf(scenes, questions);
  const progress = worked(lesson, "光".repeat(10_000));
  const data = suspend(lesson, progress);
  const { place, answers } = resume(lesson, data);
  expect(data).toMatch(new RegExp(`^[\\w.+/=-]{1,${MOST_CHARS}}$`));
  expect(place).toEqual(progress.place);
  expect(percentage(questionsOf(lesson), answers)).toBe(
    percentage(questionsOf(lesson), progress.answers),
  );
  expect(Object.keys(answers).length === scenes * questions - 1).toBe(whole);
});

test("data of another lesson, or damaged, counts as nothing", () => {
  const lesson = lessonOf(1, 3);
  const data = suspend(lesson, worked(lesson, "text"));
  expect(resume(lessonOf(1, 4), data)).toEqual(UNBEGUN);
  expect(resume(lesson, `${data}%`)).toEqual(UNBEGUN);
  expect(resume(lesson, "")).toEqual(UNBEGUN);
});
