import { api } from "../api/client";
import type { Lesson } from "../lesson/model";
import { Store } from "../lib/store";
import type { Desk, Marked, Place, Progress, ProjectWork } from "../player/seams";
import { relay } from "./relay";

function keeping(initial: Progress) {
  const progress = new Store(initial);
  const change = (part: Partial<Progress>) => progress.set({ ...progress.get(), ...part });
  return {
    progress,
    change,
    keepAnswer: (id: string, marked: Marked) =>
      change({ answers: { ...progress.get().answers, [id]: marked } }),
    keepWork: (id: string, work: ProjectWork) =>
      change({ projects: { ...progress.get().projects, [id]: work } }),
  };
}

export interface OwnDesk extends Desk {
  /** Reads the marks again, after a teacher has changed some. */
  refresh(): Promise<void>;
}

/** This person's work, on the server. A follower's place is the presenter's, and is not sent. */
export async function ownDesk(artifact_id: string, follows: () => boolean): Promise<OwnDesk> {
  const path = { artifact_id };
  const load = () => api.get("/api/artifacts/{artifact_id}/progress", { path });
  const { progress, change, keepAnswer, keepWork } = keeping(await load());
  const save = relay((body: Place) =>
    api.put("/api/artifacts/{artifact_id}/place", { path, body }),
  );
  return {
    progress,
    refresh: async () => change({ answers: (await load()).answers }),
    moveTo(place) {
      change({ place });
      if (!follows()) save(place);
    },
    async answer(_, questionId, given) {
      const body = { questionId, given };
      keepAnswer(
        questionId,
        await api.post("/api/artifacts/{artifact_id}/answers", { path, body }),
      );
    },
    async project(scene_id, body) {
      const work = await api.post("/api/artifacts/{artifact_id}/projects/{scene_id}", {
        path: { ...path, scene_id },
        body,
      });
      keepWork(scene_id, work);
    },
  };
}

/** The desk in front of a class. It starts blank and keeps nothing, so it projects no old key. */
export function lectern(room_id: string, lesson: () => Lesson, place: Place | null): Desk {
  const path = { room_id };
  const { progress, change, keepAnswer, keepWork } = keeping({ place, answers: {}, projects: {} });
  const sceneOf = (id: string) => lesson().scenes.find((scene) => scene.id === id);
  return {
    progress,
    moveTo: (to) => change({ place: to }),
    async answer(sceneId, questionId, given) {
      const scene = sceneOf(sceneId);
      const question =
        scene?.type === "quiz" && scene.questions.find(({ id }) => id === questionId);
      if (!question) return;
      const body = { question, given, language: lesson().language };
      keepAnswer(questionId, await api.post("/api/rooms/{room_id}/steps/grade", { path, body }));
    },
    async project(sceneId, turn) {
      const scene = sceneOf(sceneId);
      if (scene?.type !== "pbl") return;
      const work = progress.get().projects[sceneId];
      const body = { ...turn, work, project: scene.project, language: lesson().language };
      keepWork(sceneId, await api.post("/api/rooms/{room_id}/steps/project-turn", { path, body }));
    },
  };
}
