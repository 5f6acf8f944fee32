import type { Blueprint, Entity } from "../data/model";

export type Action = keyof Entity["access"];
export type Audience = Entity["access"][Action];

export const ACTIONS: Action[] = ["read", "create", "update", "delete"];
/** Narrowest first. */
export const AUDIENCES: Audience[] = ["editor", "creator", "member", "anyone"];

export const widens = (from: Audience, to: Audience) =>
  AUDIENCES.indexOf(to) > AUDIENCES.indexOf(from);

/** Without the fields that refer to a table which has gone. */
export function mended(app: Blueprint): Blueprint {
  const ids = new Set([null, ...app.entities.map(({ id }) => id)]);
  const entities = app.entities.map((entity) => ({
    ...entity,
    fields: entity.fields.filter(({ to }) => ids.has(to)),
  }));
  return { ...app, entities };
}

/** The fields that mending has taken out. */
export const dropped = (before: Blueprint, after: Blueprint) =>
  before.entities.flatMap(({ fields }, index) =>
    fields.filter((field) => !after.entities[index]?.fields.includes(field)),
  );
