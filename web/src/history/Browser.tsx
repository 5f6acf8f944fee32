import type { ReactNode } from "react";
import "./browser.css";

interface BrowserProps {
  list: ReactNode;
  header: ReactNode;
  footer: ReactNode;
  children: ReactNode;
}

/** The inside of a dialog in which one picks from a list, looks at the choice, and acts on it. */
export function Browser({ list, header, footer, children }: BrowserProps) {
  return (
    <div className="browser">
      <div className="browser-list">{list}</div>
      <div className="browser-main">
        {header}
        <div className="browser-view">{children}</div>
        {footer}
      </div>
    </div>
  );
}
