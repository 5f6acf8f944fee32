import { FileText, FileType, Presentation } from "lucide-react";
import type { Source } from "./pages";

const ICONS = {
  pdf: FileText,
  docx: FileText,
  pptx: Presentation,
  markdown: FileType,
  text: FileType,
};

/** A source's icon and name, above a few words on it. */
export function Label({ source, children }: { source: Source; children: string }) {
  const Icon = ICONS[source.kind];
  return (
    <>
      <span className="sources-kind">
        <Icon />
      </span>
      <span className="grow sources-label">
        <span className="truncate sources-name">{source.name}</span>
        <span className="truncate muted small">{children}</span>
      </span>
    </>
  );
}
