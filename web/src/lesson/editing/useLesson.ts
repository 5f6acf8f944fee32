import { useCallback, useMemo } from "react";
import { useLoad } from "../../lib/async";
import { randomId } from "../../lib/ids";
import { type Shape, useParts } from "../../slides/useParts";
import type { EditorProps } from "../../stage/vertical";
import { toast } from "../../ui";
import type { Lesson, Scene } from "../model";

const LESSON: Shape<Lesson, Scene> = {
  parts: (lesson) => lesson.scenes,
  withParts: (lesson, scenes) => ({ ...lesson, scenes }),
  slideOf: (scene) => (scene.type === "slide" ? scene.slide : undefined),
  onSlide: (scene, change) =>
    scene.type === "slide" ? { ...scene, slide: change(scene.slide) } : scene,
};

/** What a scene of any type has. */
const PLANNED = ["title", "description", "keyPoints"];

export type LessonEditing = ReturnType<typeof useLesson>;

export interface SceneProps<S extends Scene = Scene> {
  editing: LessonEditing;
  scene: S;
}

export function useLesson(props: EditorProps<Lesson>) {
  const editing = useParts(props, LESSON);
  const { queue, onPart } = editing;
  const { artifact, assetUrl } = props;
  const { theme, language } = editing.document;
  const rewriting = useRewriting(props);
  return {
    ...editing,
    artifact,
    look: useMemo(() => ({ theme, language, assetUrl }), [theme, language, assetUrl]),

    /** Whether a model is at work on the scene. */
    writing: ({ id, status }: Scene) =>
      rewriting.includes(id) || (status === "pending" && artifact.status === "building"),

    /** Sets fields of a scene, unless it has meanwhile become a type of scene without them. */
    set<S extends Scene>({ id, type }: S, fields: Partial<S>) {
      const common = Object.keys(fields).every((key) => PLANNED.includes(key));
      const change = onPart(id, (now) =>
        common || now.type === type ? { ...now, ...fields } : now,
      );
      queue.edit(change, { key: `${id}.${Object.keys(fields)}`, ongoing: true });
    },

    setCast: (cast: Lesson["cast"]) =>
      queue.edit((now) => ({ ...now, cast }), { key: "cast", ongoing: true }),

    /** Answers are stored by question, so a copy's questions are new ones. */
    duplicate: (scene: Scene) =>
      editing.duplicate(
        scene.type === "quiz"
          ? { ...scene, questions: scene.questions.map((each) => ({ ...each, id: randomId() })) }
          : scene,
      ),

    regenerate: ({ id }: Scene) => editing.command("/regenerate", id).catch(toast.error),

    async insert(description: string) {
      await queue.flush();
      await props.sendMessage(
        `/insert after #${editing.part ? editing.index + 1 : 0}: ${description}`,
      );
    },
  };
}

/** The ids of the scenes that have a job of their own. */
function useRewriting({ artifact, studio }: EditorProps<Lesson>) {
  const stamp = artifact.revising && artifact.updatedAt;
  const { data } = useLoad(useCallback(async () => stamp && studio("getState"), [stamp, studio]));
  return stamp && data && data.status === "ok"
    ? (data.result as { rewriting: string[] }).rewriting
    : [];
}
