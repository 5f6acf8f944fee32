import type { Diff } from "../../api/types";
import { legible } from "./legible";
import { useStrings } from "./strings";

/** Names a file with what becomes of it, where that is more than an edit. */
export function useHeading() {
  const t = useStrings();
  return ({ path, operation, movedFrom }: Diff) => {
    if (movedFrom) return legible(`${movedFrom} → ${path}`);
    return legible(operation === "edit" ? path : `${t[operation]} ${path}`);
  };
}

/** What a step or a request does, and to what. */
export function useDeed() {
  const t = useStrings();
  const heading = useHeading();
  return (label: string, title: string, diffs: Diff[]): [label: string, subject: string] => {
    const [first] = diffs;
    if (!first || diffs.every(({ operation }) => operation === "edit")) return [label, title];
    if (diffs.length > 1) return [label, diffs.map(heading).join(", ")];
    return [t[first.operation], first.movedFrom ? heading(first) : legible(first.path)];
  };
}
