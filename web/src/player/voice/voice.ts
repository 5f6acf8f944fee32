import type { Clip } from "../../actions/clip";
import { Recording } from "../../actions/recording";
import { installedVoices } from "./casting";
import { Utterance } from "./utterance";

/** A line as a voice needs it. */
export interface Line {
  /** Plain words, with no markup. */
  text: string;
  language: string;
  /** The speaker's place in the cast, so that each can sound different. */
  seat: number;
  /** The name of a voice that the line or its speaker asks for. */
  voice: string;
  /** The line's own pace, which multiplies the listener's. */
  speed: number;
  /** The address of a recording of it. */
  audioUrl?: string;
}

/** Where narration comes from. */
export interface Voice {
  /** Called while the line before is still playing, so slow synthesis should begin here. */
  prepare(line: Line): Clip;
}

/** A line's recording, else a voice of this browser's, else silence for as long as reading takes. */
export function browserVoice(): Voice {
  // Chrome loads its list of voices only once it has been asked for.
  installedVoices();
  return {
    prepare(line) {
      const spoken = new Utterance(line);
      const clip = line.audioUrl ? new Recording(new Audio(line.audioUrl), spoken) : spoken;
      return {
        play: ({ speed, volume }, onEnd) => clip.play({ speed: speed * line.speed, volume }, onEnd),
        pause: () => clip.pause(),
        progress: clip.progress,
      };
    },
  };
}
