import { expect, test } from "vitest";
import { outcomeOf } from "./outcome";

test("a step that was denied or stopped has not failed", () => {
  const failed = { status: "failed", result: "No such file.", verdict: null } as const;
  const denial = { decision: "deny", grounds: "person", by: "Ann" } as const;
  expect(outcomeOf(failed)).toBe("failed");
  expect(outcomeOf({ ...failed, verdict: { ...denial, decision: "once" } })).toBe("failed");
  expect(outcomeOf({ ...failed, verdict: denial })).toBe("denied");
  expect(outcomeOf({ ...failed, verdict: { ...denial, grounds: "stopped" } })).toBe("stopped");
  expect(outcomeOf({ ...failed, result: "Interrupted." })).toBe("stopped");
});
