import { useCallback } from "react";
import { api } from "../api/client";
import { useSession } from "../chat/session";
import { useLoad } from "../lib/async";
import type { Closable } from "../shell/dialogs";
import { Badge, Dialog, ErrorNotice, Loading, Notice } from "../ui";
import { Callers } from "./Callers";
import { Copyable } from "./Copyable";
import { useStrings } from "./strings";
import "./publishing.css";

export default function PublishDialog({ onClose }: Closable) {
  const t = useStrings();
  const { path } = useSession();
  const load = useCallback(() => api.get("/api/rooms/{room_id}/callers", { path }), [path]);
  const { data, error, reload } = useLoad(load);
  return (
    <Dialog title={t.title} size="wide" onClose={onClose}>
      <p className="muted">{t.about}</p>
      <ErrorNotice error={error} onRetry={reload} />
      {!data && !error && <Loading />}
      {data && (
        <>
          <Callers callers={data.callers} onChanged={reload} />
          <section className="stack tight">
            <h3>{t.cards}</h3>
            {data.cards.length === 0 && <p className="muted">{t.noAgents}</p>}
            <ul className="stack tight">
              {data.cards.map(({ agentId, name, url, restricted }) => (
                <li key={agentId} className="publishing-card">
                  <span className="row">
                    <span className="truncate">{name}</span>
                    {restricted && <Badge tone="warning">{t.restricted}</Badge>}
                  </span>
                  <Copyable text={url} label={t.cardOf(name)} action={t.copyCard(name)} />
                </li>
              ))}
            </ul>
            {!data.shared && <Notice>{t.local}</Notice>}
          </section>
        </>
      )}
    </Dialog>
  );
}
