import { useEffect } from "react";
import { api } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Store, useStore } from "../../lib/store";
import { hasSetups, type RoomSession, useRoom, useSession } from "../session";
import { isResumable } from "../state";

const POLL_MS = 3000;

/** The cast's agents that have a setup: `undefined` until asked for, `null` if that failed. */
type Standings = Schemas["CastAgent"][] | null | undefined;

const known = new WeakMap<RoomSession, Store<Standings>>();

function standingsOf(session: RoomSession) {
  const standings = known.get(session) ?? new Store<Standings>(undefined);
  known.set(session, standings);
  return standings;
}

const useStandings = () => useStore(standingsOf(useSession()));

export const useStanding = (id?: string | null) =>
  useStandings()?.find(({ agentId }) => agentId === id);

/** Says whether this person may answer an agent, or `undefined` while that is being asked. */
export function useMayUse(): (agentId: string) => boolean | undefined {
  const standings = useStandings();
  const owner = useRoom((state) => state.room.role === "owner");
  // Where grants cannot be fetched the buttons show, as the server checks each answer.
  return (id) =>
    owner || standings === null || standings?.some((each) => each.agentId === id && each.mayUse);
}

/** The requests that this person can answer. Use it once in a room: it keeps the grants current. */
export function useMyApprovals() {
  const approvals = useRoom((state) => state.approvals);
  const mayUse = useMayUse();
  useFreshStandings();
  return approvals.filter(({ agentId }) => mayUse(agentId));
}

/** No event tells of a changed grant or a lost worker, so it keeps asking while either matters. */
function useFreshStandings() {
  const session = useSession();
  const room = useRoom((state) => state.room);
  const approvals = useRoom((state) => state.approvals);
  const working = useRoom((state) => state.working.length > 0);
  const offered = useRoom((state) => state.messages.some((each) => isResumable(state, each)));
  const lent = useStandings()?.some(({ workerName }) => workerName);
  const watchful =
    (lent && working) || (room.role === "member" && (approvals.length > 0 || offered));
  useEffect(() => {
    if (room.role === "guest" || !(hasSetups(room) || approvals.length)) return;
    const standings = standingsOf(session);
    let current = true;
    const ask = () =>
      api.get("/api/rooms/{room_id}/agents", { path: session.path }).then(
        (agents) => current && standings.set(agents),
        () => current && standings.set(standings.get() ?? null),
      );
    ask();
    const timer = watchful ? setInterval(() => document.hidden || ask(), POLL_MS) : undefined;
    return () => {
      current = false;
      clearInterval(timer);
    };
  }, [session, room, approvals, watchful]);
}
