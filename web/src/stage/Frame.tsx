import type { Artifact } from "../api/types";
import { Faults } from "../frames/Faults";
import { artifactQuery, readOnly } from "../frames/queries";
import { Sandbox } from "../frames/Sandbox";
import { useDataChanges } from "../frames/useDataChanges";
import { useFaults } from "../frames/useFaults";

interface FrameProps {
  artifact: Artifact;
  version: number;
  /** Whether to pass the renderer's errors to the server, and offer to have them repaired. */
  reports?: boolean;
  /** It cannot change the rows. */
  preview?: boolean;
  onVersion?(version: number): void;
}

/** An artifact in its renderer, with its rows. */
export function Frame({ artifact, version, reports, preview, onVersion }: FrameProps) {
  const { id, frameUrl, title } = artifact;
  const { faults, onErrors } = useFaults(id, version, reports);
  const query = artifactQuery(id, { framed: true });
  return (
    <>
      <Sandbox
        key={id}
        src={`${frameUrl}?version=${version}`}
        title={title}
        version={version}
        query={preview ? readOnly(query) : query}
        changes={`${useDataChanges(id)} ${artifact.publication}`}
        onErrors={onErrors}
        onVersion={onVersion}
      />
      {faults.length > 0 && <Faults artifact={artifact} faults={faults} repairable={reports} />}
    </>
  );
}
