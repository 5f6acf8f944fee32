// A learner's progress as SCORM 1.2's `suspend_data`, in characters that no platform mangles.
import type { Lesson, Question } from "../lesson/model";
import type { Marked, Place, Progress } from "../player/seams";
import { fingerprint, UNBEGUN } from "./desk";
import { mark, questionsOf } from "./marking";

export const MOST_CHARS = 4096;

type Answers = Progress["answers"];

const toBase64 = (bytes: Iterable<number>) => btoa(String.fromCharCode(...bytes));
const fromBase64 = (text: string) => Uint8Array.from(atob(text), (char) => char.charCodeAt(0));

/** The fullest form that fits. Each keeps the place and the score. */
export function suspend(lesson: Lesson, { place, answers }: Progress): string {
  const scene = lesson.scenes.findIndex(({ id }) => id === place?.sceneId);
  const head = `${fingerprint(lesson)}.${place ? scene : ""}.${place?.action ?? 0}.`;
  const questions = questionsOf(lesson);
  for (const form of forms(questions, answers))
    if (head.length + form.length <= MOST_CHARS) return head + form;
  // At one bit each, the questions of the largest lesson take 3,336 characters.
  return head + outcomes(questions, answers, 1);
}

/** What another lesson left, or a platform has damaged, counts as nothing. */
export function resume(lesson: Lesson, data: string): Progress {
  const [owner, scene, action, form, saved = ""] = data.split(".");
  if (owner !== fingerprint(lesson)) return UNBEGUN;
  const sceneId = lesson.scenes[Number(scene)]?.id ?? null;
  const place: Place | null = scene ? { sceneId, action: Number(action) || 0 } : null;
  const questions = questionsOf(lesson);
  try {
    const given =
      form === "given" ? readGiven(questions, saved) : readOutcomes(questions, saved, Number(form));
    const marked = questions.flatMap((each, at) =>
      given[at] ? [[each.id, mark(each, given[at])]] : [],
    );
    return { ...UNBEGUN, place, answers: Object.fromEntries(marked) };
  } catch {
    return UNBEGUN;
  }
}

function* forms(questions: Question[], answers: Answers) {
  // Each question takes a character at least.
  const most = questions.length < MOST_CHARS ? MOST_CHARS : 0;
  for (let bytes = most; bytes >= 1; bytes = Math.floor(bytes * 0.7)) {
    const written = questions.map((each) => writeGiven(each, answers[each.id], bytes));
    yield `given.${written.join("_")}`;
  }
  yield outcomes(questions, answers, 2);
}

/** The chosen options as the bits of a number, or the first `bytes` of a short answer. */
function writeGiven({ type, options }: Question, marked: Marked | undefined, bytes: number) {
  if (!marked) return "";
  const { given } = marked;
  if (type !== "short_answer")
    return options.reduce((sum, { id }, at) => sum + (given.includes(id) ? 2 ** at : 0), 0);
  const [text, encoder] = [given.join(""), new TextEncoder()];
  const { read } = encoder.encodeInto(text, new Uint8Array(bytes));
  return toBase64(encoder.encode(text && read === text.length ? text : `${text.slice(0, read)}…`));
}

function readGiven(questions: Question[], saved: string) {
  const written = saved.split("_");
  return questions.map(({ type, options }, index) => {
    const text = written[index];
    if (!text) return undefined;
    if (type === "short_answer") return [new TextDecoder().decode(fromBase64(text))];
    return options.filter((_, at) => (BigInt(text) >> BigInt(at)) & 1n).map(({ id }) => id);
  });
}

/** For each question, whether it is right and, with a second bit, whether it is answered. */
function outcomes(questions: Question[], answers: Answers, width: number): string {
  const bits = questions.flatMap(({ id }) =>
    [answers[id]?.status === "correct", id in answers].slice(0, width).map(Number),
  );
  const bytes = bits.join("").match(/.{1,8}/g) ?? [];
  return `${width}.${toBase64(bytes.map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2)))}`;
}

function readOutcomes(questions: Question[], saved: string, width: number) {
  const bits = Array.from(fromBase64(saved), (byte) => byte.toString(2).padStart(8, "0")).join("");
  return questions.map(({ type, answer }, index) => {
    const [right, answered] = bits.slice(index * width, (index + 1) * width);
    if (right === "1") return answer;
    if (answered === "1") return type === "short_answer" ? ["…"] : [];
    return undefined;
  });
}
