import "./scenes/scenes.css";
import { GraduationCap, X } from "lucide-react";
import { covers } from "../actions/history";
import type { Scene } from "../lesson/model";
import { useStore } from "../lib/store";
import { EmptyState, ErrorNotice, IconButton, useCommonStrings } from "../ui";
import { Whiteboard } from "../whiteboard/Whiteboard";
import { usePlace, usePlayer } from "./context";
import { toggleBoard } from "./keys";
import { Activity } from "./scenes/Activity";
import { Closing } from "./scenes/Closing";
import { PointedSlide } from "./scenes/PointedSlide";
import { Project } from "./scenes/Project";
import { Quiz } from "./scenes/Quiz";
import { Unwritten } from "./scenes/Unwritten";
import { useStrings } from "./strings";

/** The scene, with the whiteboard over it while that is open. */
export function Screen() {
  const { playback } = usePlayer();
  const { scene } = usePlace();
  const { board } = useStore(playback.engine.shown);
  const earlier = useStore(playback.engine.earlier).filter((old) => !covers(board, old));
  return (
    <div className="player-screen">
      <div className="player-frame">
        <div key={scene?.id} className="player-scene" inert={board.open}>
          <SceneView scene={scene} />
        </div>
        {board.open && (
          <div className="player-board" data-own-keys>
            <Whiteboard board={board} earlier={earlier} onClose={() => toggleBoard(playback)} />
          </div>
        )}
        <Problem />
      </div>
    </div>
  );
}

function SceneView({ scene }: { scene?: Scene }) {
  const t = useStrings();
  const { lesson } = usePlayer();
  if (!lesson.scenes.length) return <EmptyState icon={GraduationCap} title={t.empty} />;
  if (!scene) return <Closing />;
  if (scene.status !== "ready") return <Unwritten scene={scene} />;
  switch (scene.type) {
    case "slide":
      return <PointedSlide slide={scene.slide} />;
    case "quiz":
      return <Quiz scene={scene} />;
    case "interactive":
      return <Activity scene={scene} />;
    case "pbl":
      return <Project scene={scene} />;
  }
}

function Problem() {
  const t = useCommonStrings();
  const { problem } = usePlayer().playback;
  const error = useStore(problem);
  if (!error) return null;
  const close = (
    <IconButton icon={X} size="small" label={t.close} onClick={() => problem.set(undefined)} />
  );
  return (
    <div className="player-problem">
      <ErrorNotice error={error} action={close} />
    </div>
  );
}
