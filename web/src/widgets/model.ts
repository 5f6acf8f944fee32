import type { Widget } from "../lesson/model";

export type WidgetOf<K extends Widget["kind"]> = Extract<Widget, { kind: K }>;
export type Pair = WidgetOf<"cards">["pairs"][number];
export type Slider = WidgetOf<"plot">["sliders"][number];
export type Formula = NonNullable<WidgetOf<"plot">["formula"]>;
