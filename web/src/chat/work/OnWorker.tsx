import { useStanding } from "../approvals/grants";
import { useStrings } from "./strings";

/** The computer that an agent is on, unless that is the server. */
export function OnWorker({ agentId }: { agentId?: string | null }) {
  const t = useStrings();
  const { workerName, status } = useStanding(agentId) ?? {};
  if (!workerName) return null;
  return (
    <span className="muted small" role="status">
      {(status === "offline" ? t.reconnecting : t.onWorker)(workerName)}
    </span>
  );
}
