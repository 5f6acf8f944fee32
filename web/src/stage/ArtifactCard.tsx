import { ChevronRight, GraduationCap, Presentation } from "lucide-react";
import type { Artifact } from "../api/types";
import { useSession } from "../chat/session";
import { Progress } from "../ui";
import { useStrings } from "./strings";
import "./stage.css";

export function useStatusText({ vertical, status, partsReady, partsTotal }: Artifact) {
  const t = useStrings();
  if (status === "ready" && vertical === "lesson") return t.lesson(partsTotal);
  if (status === "planned" && partsReady > 0) return t.waiting(partsTotal - partsReady);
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
    <button
      type="button"
      className="card row artifact-card"
      data-vertical={artifact.vertical}
      onClick={show}
    >
      {artifact.vertical === "lesson" ? <GraduationCap /> : <Presentation />}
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
