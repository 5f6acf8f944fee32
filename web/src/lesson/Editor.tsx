import "./lesson.css";
import { lazy, Suspense, useState } from "react";
import { Classes } from "../classroom/Classes";
import { Classroom } from "../classroom/Classroom";
import type { EditorProps } from "../stage/vertical";
import { Loading, Tabs } from "../ui";
import type { Lesson } from "./model";
import { useStrings } from "./strings";

// Learners never edit, so they do not fetch the editors.
const Workshop = lazy(() => import("./editing/Workshop"));
const Outline = lazy(() => import("./editing/Outline"));

const TABS = ["play", "edit", "class"] as const;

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
  const [tab, setTab] = useState<(typeof TABS)[number]>("play");
  return (
    <section className="lesson" aria-label={t.lesson}>
      <Tabs
        label={t.lesson}
        tabs={TABS.map((id) => ({ id, label: t[id] }))}
        value={tab}
        onChange={setTab}
      />
      {tab === "edit" ? (
        <Suspense fallback={<Loading />}>
          <Workshop {...props} />
        </Suspense>
      ) : (
        <div className="lesson-tab">
          {tab === "play" ? (
            <Classroom {...props} />
          ) : (
            <Classes {...props} onTeach={() => setTab("play")} />
          )}
        </div>
      )}
    </section>
  );
}
