import { Waypoints } from "lucide-react";
import { memo, useState } from "react";
import type { Message } from "../api/types";
import { useRoom, useSession } from "../chat/session";
import { useStore } from "../lib/store";
import { Button } from "../ui";
import { HappeningView } from "./HappeningView";
import { foremost, happenings, keyOf } from "./happenings";
import { useStrings } from "./strings";

const FEW = 3;

/** Tells the conversation how relationships have just changed, and by which words. */
export default memo(function ChangeNotice({ message }: { message: Message }) {
  const t = useStrings();
  const { relationsOpen } = useSession();
  const beside = useStore(relationsOpen);
  const latest = useRoom(
    (state) => state.messages.findLast(({ changes }) => changes.length) === message,
  );
  const [unfolded, setUnfolded] = useState(false);
  const all = happenings(message.changes);
  // Folding one line away would save no room.
  const first = all.length > FEW + 1 ? foremost(all, FEW) : all;
  const folded = all.length - first.length;
  return (
    <div className="room-notice relations-notice" data-message={message.id} data-role="system">
      <ul className="stack tight">
        {(unfolded ? all : first).map((happening) => (
          <HappeningView key={keyOf(happening)} happening={happening} />
        ))}
      </ul>
      <footer className="row">
        {folded > 0 && (
          <Button size="small" variant="ghost" onClick={() => setUnfolded(!unfolded)}>
            {unfolded ? t.fewer : t.moreChanges(folded)}
          </Button>
        )}
        {latest && !beside && (
          <Button
            size="small"
            variant="ghost"
            icon={Waypoints}
            onClick={() => relationsOpen.set(true)}
          >
            {t.see}
          </Button>
        )}
      </footer>
    </div>
  );
});
