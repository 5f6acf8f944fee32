import { locale } from "../../lib/i18n";
import type { Fault } from "../checks";
import { display } from "../display";
import { type AnyField, isText } from "../fields";
import { useRefusals, useStrings } from "./strings";

export function useFaultWords() {
  const t = useStrings();
  return (field: AnyField, fault: Fault): string => {
    if (!("bound" in fault)) return t[fault.kind];
    const { kind, bound } = fault;
    if (field.type.startsWith("date")) return t[`${kind}Date`](display(field, bound, locale()));
    if (field.type === "multichoice") return t[`${kind}Count`](bound);
    return t[`${kind}${isText(field) ? "Length" : "Value"}`](bound);
  };
}

/** Words for an error or a diagnostic: ours if its code is known, else the server's. */
export function useRefusalWords() {
  const t = useStrings();
  const known: Record<string, string> = useRefusals();
  return (error: unknown): string => {
    const { code = "", message = String(error) } = Object(error);
    return known[code] ?? (code === "over_limit" ? t.overLimit : t.refused)(message);
  };
}
