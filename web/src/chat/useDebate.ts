import { defineStrings } from "../lib/i18n";
import { toast } from "../ui";
import { compose } from "./Composer";
import { draftOf } from "./draft";
import { useRights, useRoom, useSession } from "./session";

const useStrings = defineStrings({
  label: ["Start a debate", "发起辩论"],
  motion: ["We should move to a four-day week.", "我们应该改为每周工作四天。"],
});

/** Switches to debate mode, and proposes a motion unless something has been typed. */
export function useDebate() {
  const { label, motion } = useStrings();
  const session = useSession();
  const { id, cast, archived } = useRoom((state) => state.room);
  const possible = useRights().steer && !archived && cast.length > 1;
  const start = () =>
    session
      .change({ mode: "debate" })
      .then(() => compose(id, { text: draftOf(id).get().text || motion }), toast.error);
  return { possible, label, motion, start };
}
