import { useMemo, useState } from "react";
import type { Diff } from "../../api/types";
import { legiblePatch } from "./legible";
import { countsOf, type Line, linesOf } from "./patch";
import { useStrings } from "./strings";
import { useHeading } from "./wording";
import "./diff.css";

/** It folds and does not scroll: a scroll bar can be missed by someone about to approve it. */
const FOLDED_LINES = 20;
/** Drawing more at once holds up the page. */
const MORE_LINES = 2000;
const SIGNS = { added: "+", removed: "−", same: "", gap: "⋯", note: "" };

export function DiffView({ diff }: { diff: Diff }) {
  const t = useStrings();
  const heading = useHeading();
  const lines = useMemo(() => linesOf(legiblePatch(diff.patch)), [diff.patch]);
  const [most, setMost] = useState(FOLDED_LINES);
  const shown = lines.slice(0, most);
  return (
    <figure className="diff" data-operation={diff.operation}>
      <figcaption className="row">
        <code className="grow">{heading(diff)}</code>
        <Counts diffs={[diff]} />
      </figcaption>
      <div className="diff-lines">
        {shown.map((line, index) => (
          <Row key={index} line={line} />
        ))}
      </div>
      {shown.length < lines.length && (
        <button type="button" className="diff-more" onClick={() => setMost(most + MORE_LINES)}>
          {t.moreLines(lines.length - shown.length)}
        </button>
      )}
    </figure>
  );
}

function Row({ line: { kind, text, number, changed } }: { line: Line }) {
  const Tag = kind === "added" ? "ins" : kind === "removed" ? "del" : "span";
  const [start, end] = changed ?? [text.length, text.length];
  return (
    <div className="diff-line" data-kind={kind}>
      <span aria-hidden>{number}</span>
      <span>{SIGNS[kind]}</span>
      <Tag>
        {text.slice(0, start)}
        {start < end && <mark>{text.slice(start, end)}</mark>}
        {text.slice(end)}
      </Tag>
    </div>
  );
}

export function Counts({ diffs }: { diffs: Diff[] }) {
  const { added, removed } = countsOf(diffs);
  return (
    <span className="diff-counts">
      {added > 0 && <span data-kind="added">+{added}</span>}{" "}
      {removed > 0 && <span data-kind="removed">−{removed}</span>}
    </span>
  );
}
