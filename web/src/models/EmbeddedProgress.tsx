import { Progress } from "../ui";
import { bytes, weightsName } from "./format";
import type { Embedded } from "./status";
import { useProgressStrings } from "./strings";
import "./progress.css";

export function EmbeddedProgress({ embedded }: { embedded: Embedded }) {
  const t = useProgressStrings();
  const { state, weights, done, total } = embedded;
  if (state !== "downloading" && state !== "converting" && state !== "loading") return null;
  const label = t[state](weightsName(weights));
  const share = total ? done / total : undefined;
  return (
    <div className="models-progress">
      <span className="truncate">{label}</span>
      {share !== undefined && (
        <span className="muted">
          {state === "downloading"
            ? t.of(bytes(done, total), bytes(total))
            : `${Math.round(share * 100)}%`}
        </span>
      )}
      <Progress label={label} value={share} />
    </div>
  );
}
