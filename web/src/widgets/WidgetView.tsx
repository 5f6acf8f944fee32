import type { Action, Widget } from "../lesson/model";

export type WidgetAction = Extract<Action, { type: `widget_${string}` }>;

export interface WidgetProps {
  widget: Widget;
  /** What the teacher has done to it so far, in order. A shorter list starts it afresh. */
  actions: WidgetAction[];
  /** The address of a generated widget's page. Without it, the page is given as `srcdoc`. */
  url?: string;
  onError?(message: string): void;
}

/** Fills its parent. It needs a `LookContext`. */
export function WidgetView({ widget }: WidgetProps) {
  return <div>{widget.kind}</div>;
}
