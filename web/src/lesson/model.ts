import type { components } from "../canvas/schema";

type Schemas = components["schemas"];

export type Lesson = Schemas["Lesson"];
export type Scene = Lesson["scenes"][number];
export type SceneOf<T extends Scene["type"]> = Extract<Scene, { type: T }>;
export type Action = Scene["actions"][number];
export type ActionOf<T extends Action["type"]> = Extract<Action, { type: T }>;
export type Question = Schemas["Question"];
export type Citation = Schemas["Citation"];
export type Widget = NonNullable<SceneOf<"interactive">["widget"]>;
