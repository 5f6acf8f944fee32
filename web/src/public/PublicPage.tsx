import { Link2Off, Lock } from "lucide-react";
import { useCallback, useEffect, useMemo, useState } from "react";
import { ApiError, api } from "../api/client";
import { publicQuery } from "../frames/queries";
import { Sandbox } from "../frames/Sandbox";
import { useLoad } from "../lib/async";
import { defineStrings } from "../lib/i18n";
import { EmptyState, ErrorNotice, Loading } from "../ui";
import "./public.css";

const POLL_MS = 4000;

const useStrings = defineStrings({
  missing: ["This link does not work", "这个链接无法打开"],
  missingText: [
    "It may have been replaced, or not be published yet. Ask whoever sent it for a new one.",
    "它可能已被更换，或者还没有发布。请向发送者索取新链接。",
  ],
  closed: ["This is closed", "已关闭"],
  closedText: ["It is closed, and takes no more answers.", "已关闭，不再接收新的内容。"],
  readOnly: ["This is closed. You can look, but not change it.", "已关闭：可以查看，但不能修改。"],
});

/**
 * What a public link shows. It is read once: an edit must not take the page from under someone
 * who is answering, and their answer is accepted against the version that they see.
 */
export default function PublicPage({ secret }: { secret: string }) {
  const t = useStrings();
  const { data, error, reload } = useLoad(
    useCallback(() => api.get("/api/public/{secret}", { path: { secret } }), [secret]),
  );
  const query = useMemo(() => publicQuery(secret), [secret]);
  const changes = useTicks(Boolean(data?.live));
  useEffect(() => {
    if (data?.title) document.title = data.title;
  }, [data]);

  function content() {
    if (error instanceof ApiError && error.status === 404)
      return <EmptyState icon={Link2Off} title={t.missing} text={t.missingText} />;
    if (!data) return error ? <ErrorNotice error={error} onRetry={reload} /> : <Loading />;
    const { title, state, live, frameUrl, version } = data;
    if (state === "closed" && !live)
      return <EmptyState icon={Lock} title={title || t.closed} text={t.closedText} />;
    return (
      <>
        {state === "closed" && (
          <p className="public-closed row small" role="status">
            <Lock /> {t.readOnly}
          </p>
        )}
        <Sandbox src={frameUrl} {...{ title, version, query, changes }} />
      </>
    );
  }
  return <main className="public">{content()}</main>;
}

/** Visitors have no stream, so a count that rises while the page is in view stands in for it. */
function useTicks(wanted: boolean) {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    if (!wanted) return;
    const tick = () => document.hidden || setTicks((count) => count + 1);
    const timer = setInterval(tick, POLL_MS);
    document.addEventListener("visibilitychange", tick);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", tick);
    };
  }, [wanted]);
  return ticks;
}
