import type { Step } from "../../api/types";

/** The result that the server gives a step that was still running when its turn ended. */
const CUT_SHORT = "Interrupted.";

/** A step's status says only that it did not finish. This says why. */
export function outcomeOf({
  status,
  result,
  verdict,
}: Pick<Step, "status" | "result" | "verdict">) {
  if (verdict?.decision === "deny") return verdict.grounds === "stopped" ? "stopped" : "denied";
  return status === "failed" && result === CUT_SHORT ? "stopped" : status;
}
