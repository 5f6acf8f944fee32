import { useEffect, useState } from "react";
import { useSession } from "../chat/session";

/** Rises whenever the artifact's rows may have changed. */
export function useDataChanges(artifactId: string): number {
  const session = useSession();
  const [changes, setChanges] = useState(0);
  useEffect(() => {
    const rise = () => setChanges((count) => count + 1);
    const stops = [
      session.listen(
        ({ type, data }) => type === "data" && data.artifactId === artifactId && rise(),
      ),
      // `data` events are not stored, so none is replayed after a break.
      session.connections.subscribe(rise),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [session, artifactId]);
  return changes;
}
