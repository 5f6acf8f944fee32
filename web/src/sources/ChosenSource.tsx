import { Eye, X } from "lucide-react";
import { useEffect, useState } from "react";
import { api } from "../api/client";
import { useDialog } from "../shell/dialogs";
import { Button, Field, IconButton, Input, Notice, Progress } from "../ui";
import { Label } from "./Label";
import { chosenPages, covers, type Source, toggled, writtenAs } from "./pages";
import { useStrings } from "./strings";

const POLL_MS = 1500;

interface Choice {
  source: Source;
  pages: string;
  onChange(pages: string): void;
}

export function ChosenSource({ onRemove, ...choice }: Choice & { onRemove(): void }) {
  const t = useStrings();
  const source = useScanned(choice.source);
  const [picking, setPicking] = useState(false);
  const [dialog, open] = useDialog();
  const chosen = chosenPages(choice.pages, source.pageCount) ?? new Set<number>();
  const unread = source.unreadPages.filter((page) => !chosen.size || chosen.has(page));
  const left = source.waitingPages.length;

  function look() {
    const page = chosen.size ? Math.min(...chosen) : 1;
    const citation = { name: source.name, sourceId: source.id, page, url: null, quote: "" };
    open(import("./PageDialog"), { citation });
  }

  return (
    <div className="card sources-card stack tight">
      <div className="row sources-heading">
        <Label source={source}>
          {chosen.size ? t.someOf(chosen.size, source.pageCount) : t.pageCount(source.pageCount)}
        </Label>
        {source.pageCount > 1 && (
          <Button size="small" aria-expanded={picking} onClick={() => setPicking(!picking)}>
            {source.chapters.length > 1 ? t.pickChapters : t.pick}
          </Button>
        )}
        <IconButton size="small" icon={Eye} label={t.look} onClick={look} />
        <IconButton size="small" icon={X} label={t.leaveOut(source.name)} onClick={onRemove} />
      </div>
      {picking && <PagePicker {...choice} />}
      {left > 0 && (
        <>
          <Progress label={t.reading} value={1 - left / source.pageCount} />
          <p className="muted small">{t.scanning(left)}</p>
        </>
      )}
      {unread.length > 0 && <Notice tone="warning">{t.unread(writtenAs(unread))}</Notice>}
      {dialog}
    </div>
  );
}

function PagePicker({ source, pages, onChange }: Choice) {
  const t = useStrings();
  const chosen = chosenPages(pages, source.pageCount);
  const current = chosen ?? new Set<number>();
  return (
    <>
      {source.chapters.length > 1 && (
        <ul className="sources-list" aria-label={t.chapters}>
          {source.chapters.map((chapter, index) => (
            <li key={index}>
              <label className="row sources-option" data-level={chapter.level}>
                <input
                  type="checkbox"
                  checked={covers(current, chapter)}
                  onChange={() => onChange(toggled(current, chapter, source.chapters))}
                />
                <span className="grow truncate">{chapter.title}</span>
                <span className="muted small">
                  {[...new Set([chapter.firstPage, chapter.lastPage])].join("–")}
                </span>
              </label>
            </li>
          ))}
        </ul>
      )}
      <Field label={t.pages} hint={!chosen && t.badPages(source.pageCount)}>
        <Input
          placeholder={t.allPages}
          aria-invalid={!chosen}
          value={pages}
          onChange={(event) => onChange(event.target.value)}
        />
      </Field>
    </>
  );
}

/** The source, kept current while OCR reads it. */
function useScanned(first: Source) {
  const [source, setSource] = useState(first);
  useEffect(() => {
    if (!source.waitingPages.length) return;
    const ask = () => api.get("/api/sources/{source_id}", { path: { source_id: source.id } });
    const timer = setInterval(() => ask().then(setSource, () => {}), POLL_MS);
    return () => clearInterval(timer);
  }, [source]);
  return source;
}
