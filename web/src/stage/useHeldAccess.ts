import { useCallback } from "react";
import { api } from "../api/client";
import type { Artifact } from "../api/types";
import { useRoom } from "../chat/session";
import { useLoad } from "../lib/async";

/** Whether a change to it asks for wider access, which no person has granted yet. */
export function useHeldAccess({ id, version }: Artifact): boolean {
  // Granting makes no version, but it is answered by a notice.
  const notice = useRoom(({ messages }) => messages.findLast(({ role }) => role === "system")?.id);
  const { data } = useLoad(
    useCallback(
      () =>
        api.post("/api/artifacts/{artifact_id}/studio", {
          path: { artifact_id: id },
          body: { method: "getState" },
        }),
      [id, version, notice],
    ),
  );
  return Object(data?.result).heldAccess?.length > 0;
}
