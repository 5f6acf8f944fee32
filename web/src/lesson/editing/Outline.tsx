import "../../slides/slides.css";
import "./editing.css";
import { Sparkles } from "lucide-react";
import { useRef } from "react";
import { useAction } from "../../lib/async";
import { Refusal, TitleTools, useHistoryKeys } from "../../slides/history";
import type { EditorProps } from "../../stage/vertical";
import { Button } from "../../ui";
import type { Lesson } from "../model";
import { CastButton } from "./Cast";
import { AddButton, focusField, RowTools, Words } from "./fields";
import { KindSelect, Plan } from "./Plan";
import { useStrings } from "./strings";
import { useLesson } from "./useLesson";

/** The outline, to change before any scene is written. */
export default function Outline(props: EditorProps<Lesson>) {
  const t = useStrings();
  const editing = useLesson(props);
  const { parts: scenes } = editing;
  const root = useRef<HTMLElement>(null);
  const { busy, run } = useAction();
  useHistoryKeys(root, editing);
  const add = () => editing.add("planScene", { description: "", write: false }, null);
  return (
    <section className="slides" aria-label={t.outline} ref={root} onBlur={editing.queue.flush}>
      <header className="slides-header">
        <TitleTools editing={editing} label={t.title} />
        <CastButton editing={editing} />
        <Button
          size="small"
          variant="primary"
          icon={Sparkles}
          busy={busy}
          onClick={() => run(editing.build)}
        >
          {t.build}
        </Button>
      </header>
      <Refusal editing={editing} />
      <div className="lesson-outline stack tight">
        <p className="muted">{t.outlineHint}</p>
        <ol className="lesson-list" data-cards aria-label={t.scenes}>
          {scenes.map((scene, index) => (
            <li
              key={scene.id}
              className="card stack tight"
              ref={scene === editing.part && !scene.title ? focusField : undefined}
            >
              <div className="lesson-heading">
                <span className="lesson-number">{index + 1}</span>
                <Words
                  label={t.sceneTitle}
                  className="lesson-title"
                  value={scene.title}
                  onChange={(title) => editing.set(scene, { title })}
                />
                <KindSelect editing={editing} scene={scene} />
                <RowTools
                  {...{ index, least: 1, count: scenes.length }}
                  onMove={(to) => editing.move(scene.id, to)}
                  onRemove={() => editing.remove(scene.id)}
                />
              </div>
              <Plan editing={editing} scene={scene} />
            </li>
          ))}
        </ol>
        <AddButton onClick={add}>{t.addScene}</AddButton>
      </div>
    </section>
  );
}
