import { useMemo } from "react";
import type { Persona } from "../api/types";
import { useRoom } from "../chat/session";

/** Looks agents up by id. One who has left the cast is named by its id. */
export function useCast() {
  const cast = useRoom((state) => state.room.cast);
  return useMemo(() => {
    const agents = new Map<string, Persona>(cast.map((agent) => [agent.id, agent]));
    return { agents, nameOf: (id: string) => agents.get(id)?.name ?? id };
  }, [cast]);
}
