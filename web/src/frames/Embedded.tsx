import { useEffect, useMemo } from "react";
import type { Schemas } from "../api/types";
import { useStore } from "../lib/store";
import { ErrorNotice, Loading } from "../ui";
import { EmbeddedStudio } from "./EmbeddedStudio";
import { artifactQuery } from "./queries";
import { Sandbox } from "./Sandbox";
import { useFaults } from "./useFaults";

/** The page that another site frames. */
export default function Embedded({ id }: { id: string }) {
  const studio = useMemo(() => new EmbeddedStudio(id), [id]);
  useEffect(() => studio.start(), [studio]);
  const shown = useStore(studio.shown);
  const problem = useStore(studio.problem);
  const changes = useStore(studio.changes);
  return (
    <main className="embedded">
      {problem ? (
        <ErrorNotice error={problem} />
      ) : shown ? (
        <Rendering {...shown} changes={changes} />
      ) : (
        <Loading />
      )}
    </main>
  );
}

function Rendering({ artifact, editor, changes }: Schemas["Embedding"] & { changes: number }) {
  const { id, frameUrl, title, version, publication } = artifact;
  return (
    <Sandbox
      src={frameUrl}
      title={title}
      version={version}
      query={artifactQuery(id, { framed: true })}
      changes={`${changes} ${publication}`}
      onErrors={useFaults(id, version, editor).onErrors}
    />
  );
}
