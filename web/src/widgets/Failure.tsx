import type { ReactNode } from "react";
import { InlineMarkdown } from "../markdown/Markdown";
import { Footer } from "./Footer";

interface FailureProps {
  headline: string;
  /** What went wrong, shown where there are no key points. */
  detail: string;
  points?: string[];
  children?: ReactNode;
}

/** Stands in for a widget that cannot be shown. */
export function Failure({ headline, detail, points, children }: FailureProps) {
  return (
    <>
      <div className="widget-body">
        {points ? (
          <ul className="widget-points">
            {[...new Set(points)].map((point) => (
              <li key={point}>
                <InlineMarkdown text={point} />
              </li>
            ))}
          </ul>
        ) : (
          <code className="widget-fault">{detail}</code>
        )}
      </div>
      <Footer status={headline}>{children}</Footer>
    </>
  );
}
