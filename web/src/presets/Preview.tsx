import { useState } from "react";
import type { Artifact, Diagnostic, Schemas } from "../api/types";
import { artifactQuery, readOnly } from "../frames/queries";
import { Sandbox } from "../frames/Sandbox";
import { useDataChanges } from "../frames/useDataChanges";
import { Notice } from "../ui";
import { useStrings } from "./strings";

/** The artifact's document and rows in a preset, which can change neither. */
export function Preview({ artifact, preset }: { artifact: Artifact; preset: Schemas["Preset"] }) {
  const t = useStrings();
  const [faults, setFaults] = useState<Diagnostic[]>([]);
  const warnings = [
    preset.stale && t.stale,
    preset.missing.length > 0 && t.missing(preset.missing),
    faults.length > 0 && t.failed,
  ].filter(Boolean);
  return (
    <>
      <Sandbox
        src={preset.previewUrl}
        title={preset.name}
        query={readOnly(artifactQuery(artifact.id, { framed: true }))}
        changes={useDataChanges(artifact.id)}
        onErrors={setFaults}
      />
      {warnings.length > 0 && (
        <div className="sandbox-faults">
          <Notice tone="warning" detail={faults[0]?.message}>
            <p>{warnings.join("\n")}</p>
          </Notice>
        </div>
      )}
    </>
  );
}
