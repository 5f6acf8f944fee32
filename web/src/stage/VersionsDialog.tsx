import { useState } from "react";
import { api } from "../api/client";
import type { Artifact } from "../api/types";
import { useRoom } from "../chat/session";
import { Browser } from "../history/Browser";
import { Changes } from "../history/Changes";
import { useStrings } from "../history/strings";
import { VersionList } from "../history/VersionList";
import { useAction } from "../lib/async";
import type { Closable } from "../shell/dialogs";
import { Button, Dialog, ErrorNotice, Tabs } from "../ui";
import { Frame } from "./Frame";
import "../history/history.css";

type View = "preview" | "changes" | "since";

export default function VersionsDialog({ artifact, onClose }: Closable & { artifact: Artifact }) {
  const t = useStrings();
  const artifactId = artifact.id;
  const newest =
    useRoom((state) => state.artifacts.find(({ id }) => id === artifactId)?.version) ??
    artifact.version;
  // A form's data model only repeats its questions.
  const withModel = artifact.vertical !== "form";
  const [shown, setShown] = useState(newest);
  const [chosen, setChosen] = useState<View>("preview");
  const tabs: { id: View; label: string }[] = [{ id: "preview", label: t.preview }];
  if (shown > 1) tabs.push({ id: "changes", label: t.changes });
  if (shown < newest) tabs.push({ id: "since", label: t.since });
  const view = tabs.some(({ id }) => id === chosen) ? chosen : "preview";
  const [from, to] = view === "changes" ? [shown - 1, shown] : [shown, newest];

  return (
    <Dialog title={t.versions} size="wide" onClose={onClose}>
      <Browser
        list={<VersionList {...{ artifactId, newest, shown }} first={newest} onShow={setShown} />}
        header={<Tabs label={t.view} tabs={tabs} value={view} onChange={setChosen} />}
        footer={<Restore key={shown} {...{ artifactId, newest, onClose }} version={shown} />}
      >
        {view === "preview" ? (
          <Frame preview artifact={artifact} version={shown} />
        ) : (
          <Changes key={`${from} ${to}`} {...{ artifactId, from, to, withModel }} />
        )}
      </Browser>
    </Dialog>
  );
}

interface RestoreProps extends Closable {
  artifactId: string;
  version: number;
  newest: number;
}

function Restore({ artifactId, version, newest, onClose }: RestoreProps) {
  const t = useStrings();
  const { busy, error, run } = useAction();
  async function restore() {
    const { ok, diagnostics } = await api.post("/api/artifacts/{artifact_id}/restore", {
      path: { artifact_id: artifactId },
      body: { version },
    });
    if (!ok) throw { ...diagnostics[0], message: diagnostics.map((it) => it.message).join(" ") };
    onClose();
  }
  return (
    <>
      <ErrorNotice error={error} />
      <div className="row">
        <p className="grow muted small">{t.restoreText}</p>
        <Button
          variant="primary"
          busy={busy}
          disabled={version === newest}
          onClick={() => run(restore)}
        >
          {t.restore(version)}
        </Button>
      </div>
    </>
  );
}
