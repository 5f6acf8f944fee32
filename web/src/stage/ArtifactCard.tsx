import { ChevronRight } from "lucide-react";
import type { Artifact } from "../api/types";
import { useSession } from "../chat/session";
import { Badge, Progress } from "../ui";
import { iconOf, useKind } from "./kinds";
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

const TONES = { draft: "neutral", open: "success", closed: "warning" } as const;

export function PublicationBadge({ state }: { state: Artifact["publication"] }) {
  return <Badge tone={TONES[state]}>{useStrings()[state]}</Badge>;
}

/** An artifact within the conversation. A click puts it on the stage. */
export function ArtifactCard({ artifact }: { artifact: Artifact }) {
  const status = useStatusText(artifact);
  const t = useStrings();
  const session = useSession();
  const kind = useKind(artifact.vertical);
  const Icon = iconOf(kind ?? { name: artifact.vertical });
  const show = () => {
    session.select(artifact.id);
    session.stageOpen.set(true);
  };
  return (
    <button
      type="button"
      className="card row artifact-card"
      data-vertical={artifact.vertical}
      data-collects={kind?.collects}
      onClick={show}
    >
      <Icon />
      <span className="grow">
        <strong className="truncate">{artifact.title || t.untitled}</strong>
        <span className="muted small">{artifact.revising ? t.rewriting : status}</span>
        {artifact.status === "building" ? (
          <BuildProgress artifact={artifact} />
        ) : (
          artifact.revising && <Progress label={t.rewriting} />
        )}
      </span>
      {kind?.collects && <PublicationBadge state={artifact.publication} />}
      <ChevronRight />
    </button>
  );
}
