import { GraduationCap, RotateCcw } from "lucide-react";
import type { CSSProperties } from "react";
import type { Scene } from "../../lesson/model";
import { useStore } from "../../lib/store";
import { InlineMarkdown } from "../../markdown/Markdown";
import { Button } from "../../ui";
import { usePlayer } from "../context";
import { useTitles } from "../Heading";
import { startOf } from "../playback/places";
import { SCENE_ICONS } from "../SceneList";
import { tally } from "./scores";
import { useStrings } from "./strings";

export function Closing() {
  const t = useStrings();
  const { lesson, desk, playback, following } = usePlayer();
  const { answers } = useStore(desk.progress);
  const questions = lesson.scenes.flatMap((scene) =>
    scene.type === "quiz" ? scene.questions : [],
  );
  const { score, points } = tally(questions, answers);
  return (
    <div className="player-sheet player-closing">
      <div
        className="player-ring"
        style={{ "--share": points ? score / points : 1 } as CSSProperties}
      >
        {points ? (
          <p>
            <output aria-label={t.score}>{`${score} / ${points}`}</output>
            <small aria-hidden>{t.score}</small>
          </p>
        ) : (
          <GraduationCap />
        )}
      </div>
      <hgroup>
        <h2>{t.finished}</h2>
        <p className="muted">
          <InlineMarkdown text={lesson.title} />
        </p>
      </hgroup>
      <ol className="player-scenes card" aria-label={t.covered}>
        {lesson.scenes.map(
          (scene, index) =>
            scene.status === "ready" && <Result key={scene.id} scene={scene} index={index} />,
        )}
      </ol>
      {!following && (
        <Button icon={RotateCcw} onClick={playback.startOver}>
          {t.again}
        </Button>
      )}
    </div>
  );
}

function Result({ scene, index }: { scene: Scene; index: number }) {
  const t = useStrings();
  const { lesson, desk, playback, following, onLead } = usePlayer();
  const { answers, projects } = useStore(desk.progress);
  const title = useTitles()(scene, index);
  const Icon = SCENE_ICONS[scene.type];
  // A presenter's page is projected, and what they left undone would read as the class's.
  const owesWork = !onLead;
  let [figure, note] = ["", ""];
  if (scene.type === "quiz") {
    const { score, points, unanswered, ungraded } = tally(scene.questions, answers);
    figure = points ? `${score} / ${points}` : "";
    note = [owesWork && unanswered && t.unanswered(unanswered), ungraded && t.awaiting(ungraded)]
      .filter(Boolean)
      .join(" · ");
  } else if (scene.type === "pbl" && desk.project && (owesWork || projects[scene.id])) {
    note = t.approved(projects[scene.id]?.passed.length ?? 0, scene.project.issues.length);
  }
  return (
    <li>
      <button
        type="button"
        disabled={Boolean(following)}
        onClick={() => playback.seek(startOf(lesson, index))}
      >
        <Icon />
        <span className="grow">
          <InlineMarkdown text={title} />
          {note && <small>{note}</small>}
        </span>
        <strong>{figure}</strong>
      </button>
    </li>
  );
}
