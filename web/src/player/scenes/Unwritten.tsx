import { CircleAlert } from "lucide-react";
import type { Scene } from "../../lesson/model";
import { InlineMarkdown } from "../../markdown/Markdown";
import { Spinner } from "../../ui";

/** What the outline says of a scene that is still being written, or that failed. */
export function Unwritten({ scene }: { scene: Scene }) {
  const pending = scene.status === "pending";
  return (
    <div className="player-unwritten" aria-busy={pending}>
      <h3 className="row">
        {pending ? <Spinner /> : <CircleAlert />}
        <InlineMarkdown text={scene.title} />
      </h3>
      <ul>
        {[...new Set(scene.keyPoints)].map((point) => (
          <li key={point}>
            <InlineMarkdown text={point} />
          </li>
        ))}
      </ul>
    </div>
  );
}
