import { Classroom } from "../classroom/Classroom";
import type { EditorProps } from "../stage/vertical";
import type { Lesson } from "./model";

export default function Editor(props: EditorProps<Lesson>) {
  return <Classroom {...props} />;
}
