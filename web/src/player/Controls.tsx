import "./controls.css";
import {
  ListVideo,
  Maximize,
  Minimize,
  Pause,
  Play,
  Presentation,
  Radio,
  SkipBack,
  SkipForward,
} from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { useStore } from "../lib/store";
import { IconButton } from "../ui";
import { usePlace, usePlayer } from "./context";
import { type PanelTab, toggleBoard, togglePlay } from "./keys";
import { Mute, Settings, Speed } from "./Settings";
import { useStrings } from "./strings";

interface ControlsProps {
  full: boolean;
  onFull(): void;
  panel?: PanelTab;
  onPanel(tab?: PanelTab): void;
  children: ReactNode;
}

/** A clicked button would keep the focus, and take the space bar from the lesson. */
function leaveFocus(event: MouseEvent) {
  if (!(event.target as Element).closest("button:not([popovertarget])")) return;
  event.preventDefault();
  (document.activeElement as HTMLElement | null)?.blur();
}

export function Controls({ full, onFull, panel, onPanel, children }: ControlsProps) {
  const t = useStrings();
  const { playback, following, tools } = usePlayer();
  const { board } = useStore(playback.engine.shown);
  const earlier = useStore(playback.engine.earlier);
  return (
    <div className="player-controls">
      <div className="player-buttons" onMouseDownCapture={leaveFocus}>
        {following ? <Following playing={following.playing} /> : <Transport />}
      </div>
      {children}
      {tools && <div className="player-tools row">{tools}</div>}
      <div className="player-buttons" onMouseDownCapture={leaveFocus}>
        {board.drawings.length + earlier.length > 0 && (
          <IconButton
            icon={Presentation}
            label={t.whiteboard}
            shortcut="W"
            aria-pressed={board.open}
            onClick={() => toggleBoard(playback)}
          />
        )}
        <Mute />
        {!following && <Speed />}
        <Settings onKeys={() => onPanel("keys")} />
        <IconButton
          icon={ListVideo}
          label={t.contents}
          shortcut="S"
          aria-pressed={panel !== undefined}
          onClick={() => onPanel(panel ? undefined : "scenes")}
        />
        <IconButton
          icon={full ? Minimize : Maximize}
          label={t.fullScreen}
          shortcut="F"
          aria-pressed={full}
          onClick={onFull}
        />
      </div>
    </div>
  );
}

function Transport() {
  const t = useStrings();
  const { playback } = usePlayer();
  const { scene, index } = usePlace();
  const mode = useStore(playback.mode);
  const going = mode === "playing" || mode === "live";
  return (
    <>
      <IconButton
        icon={SkipBack}
        label={t.previous}
        shortcut="←"
        disabled={index === 0}
        onClick={() => playback.turn(-1)}
      />
      <IconButton
        className="player-play"
        variant="primary"
        icon={going ? Pause : Play}
        label={going ? t.pause : t.play}
        shortcut={t.space}
        disabled={!scene && mode === "idle"}
        onClick={() => togglePlay(playback)}
      />
      <IconButton
        icon={SkipForward}
        label={t.next}
        shortcut="→"
        disabled={!scene}
        onClick={() => playback.turn(1)}
      />
    </>
  );
}

function Following({ playing }: { playing: boolean }) {
  const t = useStrings();
  const { playback } = usePlayer();
  const { scene } = usePlace();
  const paused = !useStore(playback.live) && !playing && scene !== undefined;
  return (
    <span className="player-following row" role="status" data-paused={paused}>
      {paused ? <Pause /> : <Radio />}
      <span className="truncate">{paused ? t.presenterPaused : t.following}</span>
    </span>
  );
}
