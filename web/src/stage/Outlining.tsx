import { Sparkles } from "lucide-react";
import { useEffect, useState } from "react";
import type { Artifact } from "../api/types";
import { useSession } from "../chat/session";
import { EmptyState } from "../ui";
import { useStrings } from "./strings";

/** The outline's titles, as the model writes them. */
export function Outlining({ artifact: { id, title } }: { artifact: Artifact }) {
  const t = useStrings();
  const session = useSession();
  const [titles, setTitles] = useState<string[]>([]);
  useEffect(
    () =>
      session.listen(({ type, data }) => {
        if (type === "outline" && data.artifactId === id) setTitles(data.titles);
      }),
    [session, id],
  );
  if (titles.length === 0)
    return <EmptyState icon={Sparkles} title={title} text={t.outliningText} />;
  return (
    <div className="stage-outline">
      <h2>{title}</h2>
      <ol className="stack tight" aria-label={t.outline}>
        {titles.map((entry, index) => (
          <li key={index} className="card row">
            {entry}
          </li>
        ))}
      </ol>
    </div>
  );
}
