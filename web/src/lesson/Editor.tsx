import "./lesson.css";
import { lazy, Suspense, useMemo, useState } from "react";
import { Classes } from "../classroom/Classes";
import { Classroom } from "../classroom/Classroom";
import { Store } from "../lib/store";
import { type Authoring, AuthoringContext } from "../player/authoring";
import type { EditorProps } from "../stage/vertical";
import { Loading, Tabs } from "../ui";
import type { Lesson } from "./model";
import { useStrings } from "./strings";

// Learners never edit, so they do not fetch the editors.
const Workshop = lazy(() => import("./editing/Workshop"));
const Outline = lazy(() => import("./editing/Outline"));

const TABS = ["play", "edit", "class"] as const;
type Tab = (typeof TABS)[number];

export default function Editor(props: EditorProps<Lesson>) {
  const { status, partsReady } = props.artifact;
  if (!props.canEdit) return <Classroom {...props} />;
  return (
    <Suspense fallback={<Loading />}>
      {status === "planned" && partsReady === 0 ? <Outline {...props} /> : <Tabbed {...props} />}
    </Suspense>
  );
}

function Tabbed(props: EditorProps<Lesson>) {
  const t = useStrings();
  const [tab, setTab] = useState<Tab>("play");
  const authoring = useAuthoring(props);
  const turnTo = (next: Tab) => {
    if (tab === "edit") authoring.cue.set(props.selectedPart);
    setTab(next);
  };
  return (
    <section className="lesson" aria-label={t.lesson}>
      <Tabs
        label={t.lesson}
        tabs={TABS.map((id) => ({ id, label: t[id] }))}
        value={tab}
        onChange={turnTo}
      />
      {tab === "edit" ? (
        <Suspense fallback={<Loading />}>
          <Workshop {...props} />
        </Suspense>
      ) : (
        <div className="lesson-tab">
          {tab === "play" ? (
            <AuthoringContext value={authoring}>
              <Classroom {...props} />
            </AuthoringContext>
          ) : (
            <Classes {...props} onTeach={() => setTab("play")} />
          )}
        </div>
      )}
    </section>
  );
}

function useAuthoring({ studio }: EditorProps<Lesson>) {
  return useMemo<Authoring>(
    () => ({
      cue: new Store<string | null>(null),
      async retry(sceneId) {
        const outcome = await studio("invoke", { op: "lesson.writeScene", params: { sceneId } });
        if (outcome.status === "failed") throw outcome.diagnostics[0];
      },
    }),
    [studio],
  );
}
