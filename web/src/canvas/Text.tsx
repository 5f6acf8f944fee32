// biome-ignore-all lint/suspicious/noArrayIndexKey: Paragraphs and runs have only their position.
import type { ReactNode } from "react";
import { Tex } from "../ui/Tex";
import { type ElementOf, type Paragraph, paint, type Run } from "./model";

export function TextBox({ text, children }: { text: ElementOf<"text">; children: ReactNode }) {
  const style = {
    padding: text.padding,
    borderRadius: text.radius,
    background: paint(text.fill),
    color: paint(text.color),
    fontFamily: `var(--slide-${text.font}-font)`,
    fontSize: text.fittedSize,
    lineHeight: text.lineHeight,
    textAlign: text.align,
    "--gap": `${text.paragraphGap}em`,
  };
  return (
    <div className="canvas-text" data-anchor={text.verticalAlign} style={style}>
      {children}
    </div>
  );
}

export function Paragraphs({ paragraphs }: { paragraphs: Paragraph[] }) {
  return (
    <div className="canvas-prose">
      {paragraphs.map(({ runs, bullet, level }, index) => (
        <p key={index} data-bullet={bullet} data-level={level}>
          {runs.map((run, place) => (
            <Words key={place} run={run} />
          ))}
          {endsOnEmptyLine(runs) && <br />}
        </p>
      ))}
    </div>
  );
}

/** CSS gives such a line no height. */
const endsOnEmptyLine = (runs: Run[]) => /(^|\n)$/.test(runs.map((run) => run.text).join(""));

function Words({ run }: { run: Run }) {
  const style = {
    color: paint(run.color),
    fontWeight: run.bold ? 700 : undefined,
    fontStyle: run.italic ? "italic" : undefined,
    textDecoration: run.underline ? "underline" : undefined,
  };
  return <span style={style}>{run.math ? <Tex tex={run.text} /> : run.text}</span>;
}
