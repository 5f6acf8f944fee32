import { useCallback, useEffect, useMemo } from "react";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { useRoom, useSession } from "../chat/session";
import { useLoad } from "../lib/async";
import { relay } from "./relay";

export type Results = Schemas["Results"];
export type Learner = Schemas["LearnerResult"];
export type Asked = Schemas["AskedQuestion"];

/** A whole class may answer in the same second. */
const REST_MS = 400;

/** A class's results, read again whenever they or the lesson may have changed. */
export function useResults(class_id: string) {
  const session = useSession();
  const results = useLoad(
    useCallback(
      () => api.get("/api/classes/{class_id}/results", { path: { class_id } }),
      [class_id],
    ),
  );
  const { reload } = results;
  useEffect(() => {
    const refresh = relay<void>(() =>
      reload().then(() => new Promise((rested) => setTimeout(rested, REST_MS))),
    );
    // Every connection begins with `presence`, and so makes up for what was missed.
    return session.listen(({ type, data }) => {
      const ours = type === "results" && data.classId === class_id;
      if (ours || type === "artifact" || type === "presence") refresh();
    });
  }, [session, class_id, reload]);
  return results;
}

/** The ids of the people who have the room open. */
export function useHere() {
  const present = useRoom((state) => state.present);
  return useMemo(() => new Set(present.map(({ id }) => id)), [present]);
}

export const OUTCOMES = ["correct", "incorrect", "ungraded", "unanswered"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const outcomeOf = (learner: Learner, { id }: Asked): Outcome =>
  learner.answers[id]?.status ?? "unanswered";

/** The different answers to a question and who gave each, the commonest first. */
export function tally(question: Asked, learners: Learner[]) {
  const alike = new Map<string, { text: string; status: Outcome; names: string[] }>();
  for (const { name, answers } of learners) {
    const answer = answers[question.id];
    if (!answer) continue;
    const [text, status] = [answer.given.join("; "), answer.status];
    const names = alike.get(status + text)?.names ?? [];
    alike.set(status + text, { text, status, names: [...names, name] });
  }
  return [...alike.values()].sort((a, b) => b.names.length - a.names.length);
}
