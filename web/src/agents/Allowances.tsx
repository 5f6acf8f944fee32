import { useCallback } from "react";
import { api } from "../api/client";
import { Scope } from "../chat/approvals/Scope";
import { useAction, useLoad } from "../lib/async";
import { moment } from "../lib/format";
import { useStore } from "../lib/store";
import { rooms } from "../rooms/list";
import type { Closable } from "../shell/dialogs";
import { Button, Dialog, ErrorNotice } from "../ui";
import type { Setup } from "./roster";
import { useStrings } from "./strings";

export function Allowances({ setup: { id }, onClose }: Closable & { setup: Setup }) {
  const t = useStrings();
  const known = useStore(rooms);
  const list = useLoad(
    useCallback(
      () => api.get("/api/admin/agents/{setup_id}/allowances", { path: { setup_id: id } }),
      [id],
    ),
  );
  const { error, run } = useAction();
  const revoke = (allowance_id: string) =>
    api
      .delete("/api/admin/allowances/{allowance_id}", { path: { allowance_id } })
      .then(list.reload);
  return (
    <Dialog title={t.allowances} onClose={onClose}>
      <p className="muted">{list.data?.length === 0 ? t.noAllowances : t.allowancesText}</p>
      <ErrorNotice error={error ?? list.error} />
      <ul className="stack tight">
        {list.data?.map(({ id, scope, roomId, createdAt }) => (
          <li key={id} className="card row">
            <div className="grow agents-wrap">
              <Scope scope={scope} />
              <p className="muted small">
                {known.find((room) => room.id === roomId)?.name} · {moment(createdAt)}
              </p>
            </div>
            <Button size="small" onClick={() => run(() => revoke(id))}>
              {t.revoke}
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
