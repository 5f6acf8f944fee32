import { type ReactNode, useCallback, useMemo, useState } from "react";
import { api } from "../api/client";
import type { Artifact } from "../api/types";
import { useRights, useRoom, useSession } from "../chat/session";
import { useLoad } from "../lib/async";
import { useStore } from "../lib/store";
import { Boundary } from "../shell/Boundary";
import { Button, ErrorNotice, Loading, Tabs, toast } from "../ui";
import { BuildProgress, useStatusText } from "./ArtifactCard";
import { Collecting } from "./Collecting";
import { Frame } from "./Frame";
import { useKind } from "./kinds";
import { Outlining } from "./Outlining";
import { StaleBanner } from "./StaleBanner";
import { useStrings } from "./strings";
import type { StudioClient } from "./studio";
import { editors } from "./vertical";

interface ViewProps {
  artifact: Artifact;
  client: StudioClient;
}

export function ArtifactView({ artifact, client }: ViewProps) {
  const { status, version, partsReady } = artifact;
  return (
    <div className="stage-body">
      {status === "building" && <Building artifact={artifact} />}
      {status === "failed" && <Failure artifact={artifact} />}
      {status === "building" && version === 1 && partsReady === 0 ? (
        <Outlining artifact={artifact} />
      ) : (
        <Rendering artifact={artifact} client={client} />
      )}
    </div>
  );
}

function Building({ artifact }: { artifact: Artifact }) {
  const t = useStrings();
  const { build } = useRights();
  const stop = () =>
    api
      .post("/api/artifacts/{artifact_id}/stop", { path: { artifact_id: artifact.id } })
      .catch(toast.error);
  return (
    <div className="stage-bar stage-building row">
      <span className="muted small">{useStatusText(artifact)}</span>
      <div className="grow">
        <BuildProgress artifact={artifact} />
      </div>
      {build && (
        <Button size="small" variant="ghost" onClick={stop}>
          {t.stop}
        </Button>
      )}
    </div>
  );
}

function Failure({ artifact }: { artifact: Artifact }) {
  const t = useStrings();
  const { build } = useRights();
  const retry = () =>
    api
      .post("/api/artifacts/{artifact_id}/retry", { path: { artifact_id: artifact.id } })
      .catch(toast.error);
  return (
    <div className="stage-bar">
      <ErrorNotice error={artifact.error ?? t.failed} onRetry={build ? retry : undefined} />
    </div>
  );
}

function Rendering({ artifact, client }: ViewProps) {
  const { build } = useRights();
  const snapshot = useStore(client.snapshot);
  const connected = useRoom((state) => state.connection === "open");
  const kind = useKind(artifact.vertical);
  // What collects always has a frame, which an edit reaches sooner if the other reads wait for it.
  const [framed, setFramed] = useState<number>();
  const wanted = (kind?.collects && framed) || artifact.version;
  const { error, reload } = useLoad(
    useCallback(async () => connected && client.catchUp(wanted), [client, wanted, connected]),
  );
  // What was read while the outline was being written is only the blank document.
  const [oldest] = useState(artifact.version);
  const selecting = useSelecting(artifact.id);
  const Editor = editors.get(artifact.vertical);

  const failure = error !== undefined && (
    <div className="stage-bar">
      <ErrorNotice error={error} onRetry={reload} />
    </div>
  );
  if (!snapshot || snapshot.version < oldest) return failure || <Loading />;
  const { document, version, hasRenderer, outdated } = snapshot;
  const frame = (
    <Frame artifact={artifact} version={artifact.version} reports={build} onVersion={setFramed} />
  );
  const editor = Editor && !outdated && (
    <div className="stage-editor">
      <Boundary>
        <Editor
          artifact={artifact}
          document={document}
          version={version}
          canEdit={build}
          studio={client.call}
          uploadPicture={client.uploadPicture}
          assetUrl={client.assetUrl}
          {...selecting}
        />
      </Boundary>
    </div>
  );

  function view() {
    const onLeaveEditor = () => selecting.onSelectPart(null);
    if (kind?.collects && build)
      return <Collecting {...{ artifact, version, client, kind, frame, editor, onLeaveEditor }} />;
    if (kind?.collects || !editor) return frame;
    if (!hasRenderer) return editor;
    return build ? <Either frame={frame} editor={editor} /> : frame;
  }
  return (
    <>
      {failure}
      <StaleBanner artifact={artifact} client={client} />
      {view()}
    </>
  );
}

/** A custom renderer, and the built-in editor behind it. */
function Either({ frame, editor }: { frame: ReactNode; editor: ReactNode }) {
  const t = useStrings();
  const [view, setView] = useState<"custom" | "editor">("custom");
  return (
    <>
      <div className="stage-bar">
        <Tabs
          label={t.view}
          value={view}
          onChange={setView}
          tabs={[
            { id: "custom", label: t.custom },
            { id: "editor", label: t.editor },
          ]}
        />
      </div>
      {view === "editor" ? editor : frame}
    </>
  );
}

function useSelecting(artifactId: string) {
  const session = useSession();
  const selectedPart = useStore(session.selection)?.partId ?? null;
  const actions = useMemo(
    () => ({
      onSelectPart: (partId: string | null) =>
        session.selection.set({ artifactId, partId, playing: false }),
      sendMessage: (text: string, partId = session.selection.get()?.partId ?? null) =>
        session.send({ text, selection: { artifactId, partId, playing: false } }),
    }),
    [session, artifactId],
  );
  return { selectedPart, ...actions };
}
