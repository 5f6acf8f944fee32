import type { components } from "./schema";

type Schemas = components["schemas"];

export type Form = Schemas["Form"];
export type Question = Schemas["Question"];
export type Condition = Schemas["Condition"];
export type Blueprint = Schemas["Blueprint"];
export type Entity = Schemas["Entity"];
export type DataField = Schemas["DataField"];
export type Look = Schemas["Look"];
export type Summary = Schemas["Summary"];
export type FieldSummary = Schemas["FieldSummary"];

/** Keyed by field name. */
export interface Row {
  id: number;
  createdAt: string;
  updatedAt: string;
  createdBy: string;
  modelVersion: number;
  [field: string]: unknown;
}

/** The query API: `greenroom.data` in a renderer, and the artifact's `data` route in the page. */
export type Query = <Reply>(request: { op: string; [key: string]: unknown }) => Promise<Reply>;
