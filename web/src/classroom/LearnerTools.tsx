import { Hand, MessageCircleQuestion, Mic, Pause } from "lucide-react";
import { api } from "../api/client";
import { useSession } from "../chat/session";
import { useStrings as usePlayerStrings } from "../player/strings";
import { useDialog } from "../shell/dialogs";
import { Button, IconButton, toast } from "../ui";
import { useHere } from "./results";
import { useStrings } from "./strings";
import { type Class, hasMe, watchOf } from "./watch";

/** Why the class stands still, where its place in the script does not tell. */
function useStandstill({ lead, presenterId, pageClosed }: Class) {
  const t = useStrings();
  const { presenterPaused } = usePlayerStrings();
  const here = useHere();
  if (!lead || !presenterId) return t.waiting;
  // A page that crashes or loses its network cannot say that it has closed.
  if (pageClosed || (here.size > 0 && !here.has(presenterId))) return t.teacherAway;
  return lead.talk?.state === "paused" ? presenterPaused : undefined;
}

export function FollowerTools({ group }: { group: Class }) {
  const t = useStrings();
  const { take } = watchOf(useSession());
  const [speaks, raised] = [hasMe(group.floor), hasMe(group.hands)];
  const standstill = useStandstill(group);
  const label = speaks ? t.doneSpeaking : raised ? t.lowerHand : t.raiseHand;
  const toggle = () =>
    api
      .put("/api/classes/{class_id}/hand", {
        path: { class_id: group.id },
        body: { up: !(speaks || raised) },
      })
      .then(take, toast.error);
  return (
    <>
      <span className="class-standstill row" role="status">
        {standstill && <Pause />}
        {standstill && <span>{standstill}</span>}
      </span>
      <span className="class-status small" role="status" data-speaks={speaks}>
        {speaks && t.yourFloor}
      </span>
      <Button
        size="small"
        variant={speaks || raised ? "primary" : "secondary"}
        icon={speaks ? Mic : Hand}
        className="class-hand"
        aria-label={label}
        onClick={toggle}
      >
        <span>{label}</span>
      </Button>
    </>
  );
}

export function PrivateTools({ group }: { group: Class }) {
  const t = useStrings();
  const [dialog, openDialog] = useDialog();
  const open = () => openDialog(import("./QuestionsDialog"), { artifactId: group.artifactId });
  return (
    <>
      <IconButton size="small" icon={MessageCircleQuestion} label={t.myQuestions} onClick={open} />
      {dialog}
    </>
  );
}
