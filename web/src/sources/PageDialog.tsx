import { ChevronLeft, ChevronRight } from "lucide-react";
import { useCallback, useState } from "react";
import { api } from "../api/client";
import type { Citation } from "../lesson/model";
import { useLoad } from "../lib/async";
import type { Closable } from "../shell/dialogs";
import { Dialog, ErrorNotice, IconButton, Loading, Tabs } from "../ui";
import { PageText } from "./PageText";
import { useStrings } from "./strings";
import "./sources.css";

/** The cited page of a stored source. Open it with `useDialog`. */
export default function PageDialog({ citation, onClose }: { citation: Citation } & Closable) {
  const t = useStrings();
  const [number, setNumber] = useState(citation.page ?? 1);
  const [view, setView] = useState("printed");
  const source_id = citation.sourceId ?? "";
  const {
    data: page,
    error,
    reload,
  } = useLoad(
    useCallback(
      () => api.get("/api/sources/{source_id}/pages/{number}", { path: { source_id, number } }),
      [source_id, number],
    ),
  );
  const turn = (to?: number | null) => to && setNumber(to);
  const quote = !page || page.number === citation.page ? citation.quote : "";
  const printed = page?.kind === "pdf" && view === "printed";

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of the dialog within.
    <div
      hidden
      onKeyDown={(event) => {
        event.stopPropagation(); // The player beneath has its own use for the arrows.
        if (event.defaultPrevented) return;
        if (event.key === "ArrowLeft") turn(page?.previous);
        if (event.key === "ArrowRight") turn(page?.next);
      }}
    >
      <Dialog title={citation.name} size="wide" onClose={onClose}>
        {page && (
          <div className="row sources-pager">
            {page.kind === "pdf" && (
              <Tabs
                label={t.view}
                value={view}
                onChange={setView}
                tabs={[
                  { id: "printed", label: t.asPrinted },
                  { id: "text", label: t.asText },
                ]}
              />
            )}
            <span className="grow" />
            <IconButton
              icon={ChevronLeft}
              label={t.previous}
              aria-disabled={!page.previous}
              onClick={() => turn(page.previous)}
            />
            <span className="muted small" aria-live="polite">
              {t.pageOf(page.number, page.pageCount)}
            </span>
            <IconButton
              icon={ChevronRight}
              label={t.next}
              aria-disabled={!page.next}
              onClick={() => turn(page.next)}
            />
          </div>
        )}
        <ErrorNotice error={error} onRetry={reload} />
        {quote && (printed || Boolean(error)) && (
          <blockquote className="sources-quote">{quote}</blockquote>
        )}
        {!page && !error && <Loading />}
        {page && !printed && <PageText text={page.text} quote={quote} />}
        {(printed || page?.kind !== "pdf") &&
          page?.images.map((address) => (
            <img
              key={address}
              className="sources-image"
              data-printed={printed}
              src={address}
              alt={t.pageOf(page.number, page.pageCount)}
            />
          ))}
      </Dialog>
    </div>
  );
}
