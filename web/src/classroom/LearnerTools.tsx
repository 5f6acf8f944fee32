import { Hand, MessageCircleQuestion, Mic } from "lucide-react";
import { api } from "../api/client";
import { useSession } from "../chat/session";
import { useDialog } from "../shell/dialogs";
import { Button, IconButton, toast } from "../ui";
import { useStrings } from "./strings";
import { type Class, hasMe, watchOf } from "./watch";

export function FollowerTools({ group }: { group: Class }) {
  const t = useStrings();
  const { take } = watchOf(useSession());
  const [speaks, raised] = [hasMe(group.floor), hasMe(group.hands)];
  const toggle = () =>
    api
      .put("/api/classes/{class_id}/hand", {
        path: { class_id: group.id },
        body: { up: !(speaks || raised) },
      })
      .then(take, toast.error);
  return (
    <>
      <span className="class-status small" role="status" data-speaks={speaks}>
        {speaks && t.yourFloor}
      </span>
      <Button
        size="small"
        variant={speaks || raised ? "primary" : "secondary"}
        icon={speaks ? Mic : Hand}
        onClick={toggle}
      >
        {speaks ? t.doneSpeaking : raised ? t.lowerHand : t.raiseHand}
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
