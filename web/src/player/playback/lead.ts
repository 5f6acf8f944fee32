import type { Lead } from "../seams";

/** An interruption, as the presenter's player has it. */
export interface LiveTalk {
  /** Its latest round. */
  roundId: string;
  state: "going" | "paused" | "dismissed";
}

/** A lead with its live talk. There is none once that has been heard out. */
export interface LiveLead extends Lead {
  talk?: LiveTalk | null;
}

/** A lead that is left alone: it neither plays nor talks. */
export const halted = ({ talk, ...lead }: LiveLead): LiveLead => ({
  ...lead,
  playing: false,
  talk: talk && { ...talk, state: "dismissed" },
});
