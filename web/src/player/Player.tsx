import type { PlayerProps } from "./seams";

export function Player({ lesson }: PlayerProps) {
  return <h1>{lesson.title}</h1>;
}
