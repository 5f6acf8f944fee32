import "./cast.css";
import type { CSSProperties } from "react";
import { useStore } from "../lib/store";
import { Avatar } from "../ui";
import { usePlayer } from "./context";
import type { Remark } from "./playback/minutes";
import { useStrings } from "./strings";

/** Gives the name and look of whoever said a line of the script, or made a remark. */
export function useSpeakers() {
  const t = useStrings();
  const { lesson, playback } = usePlayer();
  return ({ agentId, author }: { agentId?: string | null } & Pick<Remark, "author">) => {
    if (author !== undefined) return { name: author || t.you, round: true };
    const agent = playback.minutes.speaker(lesson, agentId);
    return { name: agent?.name ?? t.teacher, emoji: agent?.avatar, color: agent?.color };
  };
}

export function Cast() {
  const t = useStrings();
  const { lesson, playback } = usePlayer();
  const { line, clip } = useStore(playback.engine.shown);
  const paused = useStore(playback.mode) === "paused";
  const speaker = line && clip && !paused && playback.minutes.speaker(lesson, line.agentId);
  return (
    <ul className="player-cast" aria-label={t.cast}>
      {lesson.cast.map(({ id, name, avatar, color }) => {
        const speaking = Boolean(speaker && speaker.id === id);
        const style = { "--voice": color || "var(--accent)" } as CSSProperties;
        return (
          <li key={id} title={name} aria-current={speaking} style={style}>
            <Avatar name={name} emoji={avatar} color={color} />
            <span className="player-name truncate">{name}</span>
            {speaking && <span className="visually-hidden">{t.speaking}</span>}
          </li>
        );
      })}
    </ul>
  );
}
