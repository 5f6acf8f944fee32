import { Hourglass, Square } from "lucide-react";
import { useEffect, useState } from "react";
import type { Message } from "../../api/types";
import { Button, Spinner, toast } from "../../ui";
import { useStanding } from "../approvals/grants";
import { useRights, useRoom, useSession } from "../session";
import { OnWorker } from "./OnWorker";
import { useStrings } from "./strings";
import "./work.css";

/** The foot of a reply that an agent is working on. */
export default function WorkStatus({ reply }: { reply: Message }) {
  const t = useStrings();
  const session = useSession();
  const { steer } = useRights();
  const waits = useRoom((state) => state.approvals.some(({ messageId }) => messageId === reply.id));
  const offline = useStanding(reply.agentId)?.status === "offline";
  return (
    <div className="row muted small work-status">
      {waits || offline ? <Hourglass /> : <Spinner />}
      {!offline && (waits ? t.waiting : t.working)}
      <OnWorker agentId={reply.agentId} />
      <Elapsed since={reply.createdAt} />
      {steer && (
        <Button
          size="small"
          variant="ghost"
          icon={Square}
          aria-label={t.stopAgent(reply.author)}
          onClick={() => session.stop(reply.roundId ?? undefined).catch(toast.error)}
        >
          {t.stop}
        </Button>
      )}
    </div>
  );
}

export function Elapsed({ since }: { since: number }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.floor((now - since) / 1000));
  const two = (part: number) => String(Math.floor(part) % 60).padStart(2, "0");
  const larger =
    seconds < 3600
      ? Math.floor(seconds / 60)
      : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  return (
    <span className="work-elapsed" role="timer">
      {larger}:{two(seconds)}
    </span>
  );
}
