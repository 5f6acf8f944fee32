import { ChevronRight, Presentation } from "lucide-react";
import type { Artifact } from "../api/types";
import { useSession } from "../chat/session";
import { Progress } from "../ui";
import { useStrings } from "./strings";
import "./stage.css";

export function useStatusText({ status, partsReady, partsTotal }: Artifact) {
  const t = useStrings();
  if (status !== "building") return t[status];
  return partsTotal ? t.building(partsReady, partsTotal) : t.outlining;
}

export function BuildProgress({ artifact }: { artifact: Artifact }) {
  const { partsReady, partsTotal } = artifact;
  return (
    <Progress
      label={useStatusText(artifact)}
      value={partsReady ? partsReady / partsTotal : undefined}
    />
  );
}

/** An artifact within the conversation. A click puts it on the stage. */
export function ArtifactCard({ artifact }: { artifact: Artifact }) {
  const status = useStatusText(artifact);
  const t = useStrings();
  const session = useSession();
  const show = () => {
    session.select(artifact.id);
    session.stageOpen.set(true);
  };
  return (
    <button type="button" className="card row artifact-card" onClick={show}>
      <Presentation />
      <span className="grow">
        <strong className="truncate">{artifact.title || t.untitled}</strong>
        <span className="muted small">{artifact.revising ? t.rewriting : status}</span>
        {artifact.status === "building" ? (
          <BuildProgress artifact={artifact} />
        ) : (
          artifact.revising && <Progress label={t.rewriting} />
        )}
      </span>
      <ChevronRight />
    </button>
  );
}
