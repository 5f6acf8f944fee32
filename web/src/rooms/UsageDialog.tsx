import { useCallback } from "react";
import { api } from "../api/client";
import { useSession } from "../chat/session";
import { useLoad } from "../lib/async";
import { count, dollars } from "../lib/format";
import type { Closable } from "../shell/dialogs";
import { Dialog, ErrorNotice } from "../ui";
import { useStrings } from "./strings";

export default function UsageDialog({ onClose }: Closable) {
  const t = useStrings();
  const { path } = useSession();
  const { data, error, reload } = useLoad(
    useCallback(() => api.get("/api/rooms/{room_id}/spending", { path }), [path]),
  );
  return (
    <Dialog title={t.usage} size="wide" onClose={onClose}>
      <ErrorNotice error={error} onRetry={reload} />
      {data && data.length > 0 && (
        <div className="table usage">
          <table>
            <thead>
              <tr>
                {[t.model, t.calls, t.input, t.cached, t.output, t.cost].map((title) => (
                  <th key={title}>{title}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {data.map((spend) => (
                <tr key={spend.model}>
                  <td>{spend.model}</td>
                  <td>{count(spend.calls)}</td>
                  <td>{count(spend.inputTokens)}</td>
                  <td>{count(spend.cachedTokens)}</td>
                  <td>{count(spend.outputTokens)}</td>
                  <td>{spend.cost === null ? t.unknown : dollars(spend.cost)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <p className="muted">{data?.length === 0 ? t.nothingSpent : t.estimate}</p>
    </Dialog>
  );
}
