import {
  AppWindow,
  ArrowDownUp,
  Cable,
  ChartSpline,
  Layers,
  ListChecks,
  Presentation,
  Users,
} from "lucide-react";
import type { Scene } from "../model";

/** What a teacher chooses among: the types of scene, with each kind of widget as one of its own. */
export const KINDS = {
  slide: Presentation,
  quiz: ListChecks,
  cards: Layers,
  matching: Cable,
  ordering: ArrowDownUp,
  plot: ChartSpline,
  html: AppWindow,
  pbl: Users,
};

export type Kind = keyof typeof KINDS;

export const KIND_NAMES = Object.keys(KINDS) as Kind[];

export const kindOf = (scene: Scene): Kind =>
  scene.type === "interactive" ? (scene.widget?.kind ?? scene.widgetKind ?? "slide") : scene.type;

/** As the lesson's operations take it. */
export const typeOf = (kind: Kind) =>
  kind === "slide" || kind === "quiz" || kind === "pbl"
    ? { type: kind }
    : { type: "interactive", widgetKind: kind };
