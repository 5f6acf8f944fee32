import { createContext, use, useCallback, useEffect, useMemo, useState } from "react";
import { api } from "../api/client";
import type { Graph, GraphEdge, RelationshipChange } from "../api/types";
import { useRights, useRoom, useSession } from "../chat/session";
import { useLoad } from "../lib/async";

const ROUTE = "/api/rooms/{room_id}/relations";
/** Long enough to look over from the reply that caused a change. */
const FRESH_MS = 10_000;

export type Pair = Pick<GraphEdge, "from" | "to">;

export const samePair = (a: Pair, b: Pair) => a.from === b.from && a.to === b.to;

/** Without an agent, every pair does. */
export const touches = ({ from, to }: Pair, agent: string) =>
  !agent || from === agent || to === agent;

/** The room's graph, kept current, with the changes of the last moments and the ways to edit it. */
export function useRelations() {
  const session = useSession();
  const { path } = session;
  const { data, error, reload } = useLoad(useCallback(() => api.get(ROUTE, { path }), [path]));
  // An edit's answer does not wait, as its event does, behind a reply that is being shown.
  const [edited, setEdited] = useState<Graph>();
  const [fresh, setFresh] = useState<RelationshipChange[]>([]);

  useEffect(
    () =>
      session.listen(({ type, data }) => {
        if (type === "relationship_update") reload().then(() => setFresh(data.changes));
        if (type === "room") reload();
      }),
    [session, reload],
  );
  // Time fades values without an event, and a reading may have failed while the server was away.
  useEffect(() => session.connections.subscribe(reload), [session, reload]);
  useEffect(() => {
    if (fresh.length === 0) return;
    const timer = setTimeout(setFresh, FRESH_MS, []);
    return () => clearTimeout(timer);
  }, [fresh]);

  const edits = useMemo(
    () => ({
      correct: ({ from, to }: Pair, dimension: string, value: number) =>
        api.patch(ROUTE, { path, body: { from, to, dimension, value } }).then(setEdited),
      bond: ({ from, to }: Pair, type: string) =>
        api.put(ROUTE, { path, body: { from, to, type } }).then(setEdited),
      remove: ({ from, to }: Pair) =>
        api.delete(ROUTE, { path, query: { from, to } }).then(setEdited),
      reset: () => api.post(`${ROUTE}/reset`, { path }).then(setEdited),
    }),
    [path],
  );
  const graph = edited && edited.generatedAt > (data?.generatedAt ?? 0) ? edited : data;
  return { graph, fresh, edits, error, reload };
}

export type Edits = ReturnType<typeof useRelations>["edits"];

export const EditsContext = createContext<Edits | null>(null);

export const useEdits = () => use(EditsContext) as Edits;

/** Whether this person may edit relationships, mute and call. */
export function useMaySteer() {
  const archived = useRoom((state) => state.room.archived);
  return useRights().steer && !archived;
}

export interface ViewProps {
  graph: Graph;
  fresh: RelationshipChange[];
  /** The id of the agent whom the view is narrowed to, or nothing. */
  focus: string;
}
