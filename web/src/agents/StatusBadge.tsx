import { Badge } from "../ui";
import type { Tone } from "../ui/Notice";
import type { Setup } from "./roster";
import { useStrings } from "./strings";

const TONES: Record<Setup["status"], Tone> = {
  ready: "success",
  working: "warning",
  stopped: "neutral",
  offline: "neutral",
  missing: "danger",
  failed: "danger",
};

export function StatusBadge({ status }: Pick<Setup, "status">) {
  return <Badge tone={TONES[status]}>{useStrings()[status]}</Badge>;
}
