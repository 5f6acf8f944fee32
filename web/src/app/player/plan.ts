// Decides from the data model alone where each entity is shown.
import { type AnyField, caption } from "../../data/fields";
import type { DataField, Entity } from "../../data/model";
import type { Described } from "../../data/replies";

/** The rows of `entity` whose `field` points at some row. */
export interface Link {
  entity: Described;
  field: DataField;
}

/** The server describes the newest model. This is what a version has of it, in its own words. */
export const asIn = (version: Entity[], newest: Described[]): Described[] =>
  shared(version, newest, (then, now) => ({ fields: shared(then.fields, now.fields) }));

function shared<Then extends Entity | DataField, Now extends { id: string }>(
  version: Then[],
  newest: Now[],
  more?: (then: Then, now: Now) => Partial<Now>,
): Now[] {
  return version.flatMap((then) =>
    newest
      .filter(({ id }) => id === then.id)
      .map((now) => ({ ...now, label: caption(then), ...more?.(then, now) })),
  );
}

export const refs = (entity: Described) => entity.fields.filter(({ type }) => type === "ref");

const linksTo = (target: Described, all: Described[]): Link[] =>
  all.flatMap((entity) =>
    entity.fields.filter(({ to }) => to === target.id).map((field) => ({ entity, field })),
  );

/** It says no more than that a person chose a row. */
const isVote = (entity: Described) =>
  entity.once && entity.fields.length === 1 && refs(entity).length === 1;

const usable = ({ actions }: Described) => Boolean(actions.read || actions.create);

export const votesOn = (target: Described, all: Described[]) =>
  linksTo(target, all).filter(({ entity }) => isVote(entity) && usable(entity));

export const childrenOf = (target: Described, all: Described[]) =>
  linksTo(target, all).filter(({ entity }) => !isVote(entity) && usable(entity));

/** All but the votes, remarks and pairings that can be reached under the rows they belong to. */
export function mainEntities(all: Described[]): Described[] {
  const belongs = (entity: Described, index: number) => {
    const slight = entity.fields.length - refs(entity).length <= 2 && !linksTo(entity, all).length;
    const parents = isVote(entity) ? all : slight ? all.slice(0, index) : [];
    return refs(entity).some(
      ({ to, required }) =>
        (required || isVote(entity)) &&
        parents.some((parent) => parent.id === to && parent !== entity && parent.actions.read),
    );
  };
  return all.filter((entity, index) => usable(entity) && !belongs(entity, index));
}

/** A data model has no ratings, so one is known by its name and its bounds. */
export function asAsked(field: DataField): AnyField {
  const scaled = field.type === "integer" && field.min === 1 && field.max === 5;
  const rated = scaled && /rating|stars|score|评分|星级/i.test(caption(field));
  return rated ? { ...field, type: "rating", help: "", showIf: null } : field;
}
