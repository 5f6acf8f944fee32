import { Link2, Send } from "lucide-react";
import { lazy, type ReactNode, useEffect, useState } from "react";
import type { Artifact } from "../api/types";
import { count } from "../lib/format";
import { useCollection } from "../results/collection";
import { Boundary } from "../shell/Boundary";
import { useDialog } from "../shell/dialogs";
import { Button, ErrorNotice, Loading, Tabs, useCommonStrings } from "../ui";
import { PublicationBadge } from "./ArtifactCard";
import type { Kind } from "./kinds";
import { useStrings } from "./strings";
import type { StudioClient } from "./studio";

const Results = lazy(() => import("../results/Results"));

interface CollectingProps {
  artifact: Artifact;
  /** Of the document that has been read. The tables follow it, so that the frame goes first. */
  version: number;
  client: StudioClient;
  kind: Kind;
  frame: ReactNode;
  editor: ReactNode;
  /** Messages are about the whole again. */
  onLeaveEditor(): void;
}

type View = "preview" | "edit" | "results";

/** What an editor sees of an artifact that collects data. */
export function Collecting(props: CollectingProps) {
  const { artifact, version, client, kind, frame, editor, onLeaveEditor } = props;
  const t = useStrings();
  const common = useCommonStrings();
  const { collection, error, reload } = useCollection({ ...artifact, version });
  const { tables, counts = {} } = collection ?? {};
  useEffect(() => client.tables.set(tables ?? []), [client, tables]);
  const [dialog, openDialog] = useDialog();
  const publish = () => openDialog(import("../public/PublishDialog"), { artifactId: artifact.id });

  // A blank one gives way to its preview if an agent fills it in before this person touches it.
  const [chosen, choose] = useState<View>();
  const view = chosen ?? (editor && artifact.version === 1 ? "edit" : "preview");
  const stay = () => choose(view);
  const turn = (to: View) => {
    if (view === "edit" && to !== view) onLeaveEditor();
    choose(to);
  };

  const asked = kind.opens ? tables?.[0] : undefined;
  const rows = (asked ? [asked] : (tables ?? [])).reduce(
    (sum, { id }) => sum + (counts[id] ?? 0),
    0,
  );
  const draft = artifact.publication === "draft";
  const results = collection ? (
    <Results {...{ collection, asked }} publication={artifact.publication} onPublish={publish} />
  ) : (
    !error && <Loading />
  );
  return (
    <>
      <div className="stage-bar stage-views row" data-draft={draft}>
        <Tabs<View>
          label={t.view}
          value={view}
          onChange={turn}
          tabs={[
            { id: "preview", label: t.preview },
            ...(editor ? [{ id: "edit" as const, label: common.edit }] : []),
            {
              id: "results",
              label: kind.opens && (tables?.length ?? 0) < 2 ? t.answers : t.data,
              count: rows ? count(rows) : undefined,
            },
          ]}
        />
        <span className="grow" />
        <PublicationBadge state={artifact.publication} />
        <Button
          size="small"
          variant={draft ? "primary" : "secondary"}
          icon={draft ? Send : Link2}
          aria-label={draft ? t.publish : t.link}
          onClick={publish}
        >
          <span>{draft ? t.publish : t.link}</span>
        </Button>
      </div>
      {view === "results" && error !== undefined && (
        <div className="stage-bar">
          <ErrorNotice error={error} onRetry={reload} />
        </div>
      )}
      <div className="stage-editor stage-panes" onFocusCapture={stay} onPointerDownCapture={stay}>
        <div className="stage-editor" inert={view !== "preview"}>
          {frame}
        </div>
        <Boundary key={view}>{{ preview: null, edit: editor, results }[view]}</Boundary>
      </div>
      {dialog}
    </>
  );
}
