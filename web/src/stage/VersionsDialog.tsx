import { useCallback, useState } from "react";
import { api } from "../api/client";
import type { Artifact } from "../api/types";
import { useAction, useLoad } from "../lib/async";
import { moment } from "../lib/format";
import type { Closable } from "../shell/dialogs";
import { Button, Dialog, ErrorNotice } from "../ui";
import { Frame } from "./Frame";
import { useStrings } from "./strings";

export default function VersionsDialog({ artifact, onClose }: Closable & { artifact: Artifact }) {
  const t = useStrings();
  const artifact_id = artifact.id;
  const list = useLoad(
    useCallback(
      () => api.get("/api/artifacts/{artifact_id}/versions", { path: { artifact_id } }),
      [artifact_id],
    ),
  );
  const [shown, setShown] = useState(artifact.version);
  const { busy, error, run } = useAction();
  const restore = () =>
    api
      .post("/api/artifacts/{artifact_id}/restore", {
        path: { artifact_id },
        body: { version: shown },
      })
      .then(onClose);

  const known: Record<string, string> = {
    create: t.created,
    import: t.imported,
    embellish: t.illustrated,
    outline: t.outlined,
    write: t.written,
    failed: t.failed,
    setRenderer: t.rendererChanged,
  };
  const describe = (summary: string) => {
    if (summary.startsWith("/")) return summary;
    return summary.startsWith("restore ")
      ? t.restored(summary.slice(8))
      : (known[summary] ?? t.edited);
  };

  return (
    <Dialog title={t.versions} size="wide" onClose={onClose}>
      <ErrorNotice error={list.error ?? error} />
      <div className="versions">
        <div className="versions-list">
          {list.data?.map(({ version, summary, author, createdAt }) => (
            <button
              key={version}
              type="button"
              className="menu-item"
              aria-current={version === shown}
              onClick={() => setShown(version)}
            >
              <span className="muted small">{version}</span>
              <span className="grow">
                <p className="truncate">{describe(summary)}</p>
                <small className="truncate">
                  {author} · {moment(createdAt)}
                </small>
              </span>
            </button>
          ))}
        </div>
        <div className="stack tight">
          <Frame key={shown} artifact={artifact} version={shown} />
          <Button
            variant="primary"
            busy={busy}
            disabled={shown === list.data?.[0]?.version}
            onClick={() => run(restore)}
          >
            {t.restore(shown)}
          </Button>
          <p className="muted small">{t.restoreText}</p>
        </div>
      </div>
    </Dialog>
  );
}
