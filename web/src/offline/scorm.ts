// Keeps a learner's progress in a learning platform, through SCORM 1.2's run-time API.
import type { Lesson, Question } from "../lesson/model";
import { Store } from "../lib/store";
import type { Marked, Progress } from "../player/seams";
import { markable, percentage, questionsOf } from "./marking";
import { resume, suspend } from "./suspending";

export interface Platform {
  LMSInitialize(nothing: ""): string;
  LMSGetValue(element: string): string;
  LMSSetValue(element: string, value: string): string;
  LMSCommit(nothing: ""): string;
  LMSFinish(nothing: ""): string;
}

/** A choice is reported as one of these characters. */
const CHOICES = "abcdefghijklmnopqrstuvwxyz0123456789";
const RESPONSE_CHARS = 255;
const RESULTS = { correct: "correct", incorrect: "wrong", ungraded: "neutral" };

/** In the windows above this one, and then in those above the window that opened it. */
export function findPlatform(start: Window): Platform | undefined {
  return above(start) ?? above(start.opener) ?? above(start.top?.opener);
}

function above(window: (Window & { API?: Platform }) | null): Platform | undefined {
  if (!window) return undefined;
  try {
    if (window.API) return window.API;
  } catch {
    // It has another origin, but its own parent may have ours.
  }
  return window.parent === window ? undefined : above(window.parent);
}

/** Null if the platform refuses to begin. Call `finish` when the learner leaves. */
export function attend(platform: Platform, lesson: Lesson) {
  return String(platform.LMSInitialize("")) === "true" ? new Attempt(platform, lesson) : null;
}

class Attempt {
  readonly progress: Store<Progress>;
  private readonly began = Date.now();
  private readonly questions: Question[];
  private reported: Progress;
  private completed: boolean;
  private finished = false;

  constructor(
    private platform: Platform,
    private lesson: Lesson,
  ) {
    this.questions = questionsOf(lesson);
    this.reported = resume(lesson, this.get("suspend_data"));
    this.progress = new Store(this.reported);
    this.completed = ["completed", "passed", "failed"].includes(this.get("core.lesson_status"));
    this.save();
    this.progress.subscribe(() => {
      const [now, before] = [this.progress.get(), this.reported];
      // Committing often blocks the page for a request, so a new line of narration waits.
      if (now.answers !== before.answers || now.place?.sceneId !== before.place?.sceneId)
        this.save();
    });
  }

  /** Everything is written each time, since a browser may drop what a closing page sends. */
  save = () => {
    if (this.finished || ["review", "browse"].includes(this.get("core.lesson_mode"))) return;
    const now = this.progress.get();
    for (const question of this.questions) {
      const marked = now.answers[question.id];
      if (marked && !this.reported.answers[question.id]) this.record(question, marked);
    }
    this.reported = now;
    this.completed ||= now.place?.sceneId === null;
    this.reportStanding(now);
    this.set("core.lesson_location", now.place ? (now.place.sceneId ?? "end") : "");
    this.set("suspend_data", suspend(this.lesson, now));
    this.set("core.exit", "suspend");
    this.set("core.session_time", timespan(Date.now() - this.began));
    this.platform.LMSCommit("");
  };

  finish = () => {
    this.save();
    if (!this.finished) this.platform.LMSFinish("");
    this.finished = true;
  };

  private reportStanding({ answers }: Progress) {
    const score = percentage(this.questions, answers);
    const scored = score !== null && (this.completed || Object.keys(answers).length > 0);
    if (scored) {
      this.set("core.score.min", 0);
      this.set("core.score.max", 100);
      this.set("core.score.raw", score);
    }
    const mastery = Number.parseFloat(this.get("student_data.mastery_score"));
    const verdict = scored && mastery >= 0 ? (score >= mastery ? "passed" : "failed") : "completed";
    this.set("core.lesson_status", this.completed ? verdict : "incomplete");
  }

  private record(question: Question, { given, status }: Marked) {
    const count = this.get("interactions._count");
    // A platform need not keep interactions.
    if (!count) return;
    const { id, type, options, points, answer } = question;
    const choice = type !== "short_answer" && options.length <= CHOICES.length;
    const response = (ids: string[]) =>
      choice
        ? options.flatMap((each, at) => (ids.includes(each.id) ? [CHOICES[at]] : [])).join()
        : ids.join().replace(/\s+/g, " ").slice(0, RESPONSE_CHARS);
    const set = (element: string, value: string | number) =>
      this.set(`interactions.${count}.${element}`, value);
    set("id", id);
    set("type", choice ? "choice" : "fill-in");
    set("time", new Date().toTimeString().slice(0, 8));
    set("weighting", markable(question) ? points : 0);
    if (markable(question)) set("correct_responses.0.pattern", response(answer));
    set("student_response", response(given));
    set("result", RESULTS[status]);
  }

  private get = (element: string) => String(this.platform.LMSGetValue(`cmi.${element}`) ?? "");

  private set = (element: string, value: string | number) =>
    this.platform.LMSSetValue(`cmi.${element}`, String(value));
}

function timespan(milliseconds: number): string {
  const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(4, "0");
  return `${hours}:${new Date(milliseconds).toISOString().slice(14, 22)}`;
}
