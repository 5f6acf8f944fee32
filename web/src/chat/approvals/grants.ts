import { useEffect } from "react";
import { api } from "../../api/client";
import { Store, useStore } from "../../lib/store";
import { type RoomSession, useRoom, useSession } from "../session";

/** By agent's id. Where they cannot be fetched the buttons show, as the server checks each answer. */
type Grants = Record<string, boolean>;

const known = new WeakMap<RoomSession, Store<Grants>>();

function grantsOf(session: RoomSession) {
  const grants = known.get(session) ?? new Store<Grants>({});
  known.set(session, grants);
  return grants;
}

/** Says whether this person may answer an agent, or `undefined` while that is being asked. */
export function useMayUse(): (agentId: string) => boolean | undefined {
  const grants = useStore(grantsOf(useSession()));
  const owner = useRoom((state) => state.room.role === "owner");
  return (agentId) => owner || grants[agentId];
}

/** The requests that this person can answer. Use it once in a room: it keeps the grants current. */
export function useMyApprovals() {
  const session = useSession();
  const approvals = useRoom((state) => state.approvals);
  const member = useRoom((state) => state.room.role === "member");
  const mayUse = useMayUse();
  // No event tells of a changed grant, so each new request asks again.
  useEffect(() => {
    if (!member || approvals.length === 0) return;
    const grants = grantsOf(session);
    const asking = (may: boolean) => approvals.map(({ agentId }) => [agentId, may]);
    api.get("/api/rooms/{room_id}/agents", { path: session.path }).then(
      (agents) => {
        const told = agents.map((agent) => [agent.agentId, agent.mayUse]);
        grants.set(Object.fromEntries([...asking(false), ...told]));
      },
      () => grants.set({ ...Object.fromEntries(asking(true)), ...grants.get() }),
    );
  }, [session, member, approvals]);
  return approvals.filter(({ agentId }) => mayUse(agentId));
}
