import { expect, test } from "vitest";
import { explain } from "./problems";

const REFUSALS = [
  "wrong_key",
  "no_credit",
  "model_forbidden",
  "unknown_model",
  "rate_limited",
  "prompt_too_long",
  "model_refused",
  "model_declined",
  "model_unavailable",
  "cut_off",
  "empty_reply",
];
const FAILURES = [
  "no_program",
  "no_folder",
  "not_signed_in",
  "agent_crashed",
  "agent_garbled",
  "agent_failed",
  "agent_unreachable",
];

test("each way a provider refuses or an agent fails has a Chinese headline of its own, above the server's words", () => {
  const told = [...REFUSALS, ...FAILURES, "unheard_of"].map((code) =>
    explain({ code, message: "It said no.", hint: "Try later." }, "zh"),
  );
  expect(new Set(told.map(({ headline }) => headline)).size).toBe(told.length);
  for (const { detail } of told) expect(detail).toBe("It said no. Try later.");
});
