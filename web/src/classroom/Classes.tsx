import type { Lesson } from "../lesson/model";
import type { EditorProps } from "../stage/vertical";

export interface ClassesProps extends EditorProps<Lesson> {
  /** Goes to the player, as when a class is to be taught now. */
  onTeach(): void;
}

/** For the teacher: the lesson's classes, their links and their results. */
export function Classes({ document }: ClassesProps) {
  return <h1>{document.title}</h1>;
}
