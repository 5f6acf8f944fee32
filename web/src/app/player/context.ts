import { createContext, use } from "react";
import type { Row } from "../../data/model";
import { query, refresh } from "../../data/player/bridge";
import type { Action, Described, Description } from "../../data/replies";

export const AppContext = createContext<Description | null>(null);

export const useApp = () => use(AppContext) as Description;

export function may(
  app: Description,
  action: Action,
  entity: Described,
  row: Pick<Row, "createdBy">,
) {
  const reach = entity.actions[action];
  return reach === "all" || (reach === "own" && row.createdBy === app.you);
}

/** Also a refusal refreshes: it often means that someone else got there first. */
export const write = (op: Exclude<Action, "read">, entity: Described, rest: object) =>
  query<{ id: number }>({ op, entity: entity.id, ...rest }).finally(refresh);
