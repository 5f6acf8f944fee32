import type { ReactNode } from "react";
import type { Blueprint, Form } from "../model";

interface SheetProps {
  doc: Form | Blueprint;
  className: string;
  /** Stands in for a missing title. */
  untitled: string;
  children: ReactNode;
}

/** The card that a form or an app is drawn on, which each look decorates. */
export function Sheet({ doc, className, untitled, children }: SheetProps) {
  return (
    <div className={`sheet ${className}`}>
      <header className="sheet-head">
        {doc.look.emoji && (
          <div className="sheet-emoji" aria-hidden>
            {doc.look.emoji}
          </div>
        )}
        <h1 dir="auto">{doc.title || untitled}</h1>
        {doc.description && <p dir="auto">{doc.description}</p>}
      </header>
      {children}
    </div>
  );
}
