import type { Lesson } from "../lesson/model";
import type { EditorProps } from "../stage/vertical";

/** The lesson as this person takes or teaches it. */
export function Classroom({ document }: EditorProps<Lesson>) {
  return <h1>{document.title}</h1>;
}
