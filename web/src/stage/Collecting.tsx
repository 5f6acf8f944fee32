import { type ReactNode, useState } from "react";
import type { Artifact } from "../api/types";
import { Tabs, useCommonStrings } from "../ui";
import type { Kind } from "./kinds";
import { useStrings } from "./strings";
import type { StudioClient } from "./studio";

interface CollectingProps {
  artifact: Artifact;
  client: StudioClient;
  kind: Kind;
  frame: ReactNode;
  editor: ReactNode;
}

type View = "preview" | "edit";

/** What an editor sees of an artifact that collects data. */
export function Collecting({ artifact, frame, editor }: CollectingProps) {
  const t = useStrings();
  const common = useCommonStrings();
  const [chosen, choose] = useState<View>();
  const view = chosen ?? (editor && artifact.version === 1 ? "edit" : "preview");
  const stay = () => choose(view);
  return (
    <>
      <div className="stage-bar row">
        <Tabs<View>
          label={t.view}
          value={view}
          onChange={choose}
          tabs={[
            { id: "preview", label: t.preview },
            ...(editor ? [{ id: "edit" as const, label: common.edit }] : []),
          ]}
        />
      </div>
      <div className="stage-editor" onFocusCapture={stay} onPointerDownCapture={stay}>
        {view === "edit" ? editor : frame}
      </div>
    </>
  );
}
