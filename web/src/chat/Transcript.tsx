import { ArrowDown } from "lucide-react";
import { Fragment, lazy, Suspense, useEffect, useMemo, useRef } from "react";
import type { Approval, Message } from "../api/types";
import { useAction } from "../lib/async";
import { day, sameDay } from "../lib/format";
import { useStore } from "../lib/store";
import { MentionContext } from "../markdown/Markdown";
import { mentionPattern } from "../markdown/mentions";
import { useAddress } from "../shell/router";
import { Button, ErrorNotice, toast } from "../ui";
import { Intro } from "./Intro";
import { MessageView, Thinking } from "./MessageView";
import { NoticeView } from "./NoticeView";
import { useSession } from "./session";
import { arrange } from "./state";
import { useStrings } from "./strings";
import { useScroll } from "./useScroll";

const ApprovalCard = lazy(() => import("./approvals/ApprovalCard"));
const ChangeNotice = lazy(() => import("../relations/ChangeNotice"));
const WorkBar = lazy(() => import("./work/WorkBar"));

export function Transcript() {
  const t = useStrings();
  const session = useSession();
  const state = useStore(session.state);
  const { room, excerpt, running, drafts, working, approvals } = state;
  const { said, queued } = arrange(
    excerpt ? { ...excerpt, drafts: [], waiting: [], running: null, working: [] } : state,
  );
  const { viewport, onScroll, atEnd, pin, reveal } = useScroll(!excerpt);
  const mentions = useMemo(
    () => mentionPattern(room.cast.flatMap((agent) => [agent.name, agent.id, ...agent.aliases])),
    [room.cast],
  );
  useJump(reveal);

  useEffect(() => session.sent.subscribe(() => pin(true)), [session, pin]);

  const toLatest = () => {
    session.showLatest();
    pin(true);
  };
  const cueOf = ({ roundId }: Message, above?: Message) =>
    roundId && above && above.role !== "system" && above.id !== roundId && above.roundId !== roundId
      ? said.find(({ id }) => id === roundId)
      : undefined;
  // Changes of relationships are told in passing, and leave the offer before them standing.
  const last = said.findLast(({ changes }) => changes.length === 0);
  const view = (message: Message, above?: Message, status?: "live" | "waiting") =>
    message.changes.length > 0 ? (
      <Suspense>
        <ChangeNotice message={message} />
      </Suspense>
    ) : message.role === "system" ? (
      <NoticeView message={message} last={!running && message === last} />
    ) : (
      <MessageView message={message} status={status} cue={cueOf(message, above)} />
    );
  const card = (approval: Approval) => (
    <Suspense key={approval.id}>
      <ApprovalCard approval={approval} />
    </Suspense>
  );
  const homeless = approvals.filter(({ messageId }) => !said.some(({ id }) => id === messageId));
  const rows = (list: Message[], status: (message: Message) => "live" | "waiting" | undefined) =>
    list.flatMap((message, index) => [
      <Fragment key={message.id}>
        {!sameDay(message.createdAt, list[index - 1]?.createdAt ?? Date.now()) && (
          <p className="day">{day(message.createdAt)}</p>
        )}
        {view(message, list[index - 1], status(message))}
      </Fragment>,
      ...approvals.filter(({ messageId }) => messageId === message.id).map(card),
    ]);
  const silent = running && !excerpt && !drafts.some(({ roundId }) => roundId === running);

  return (
    <div className="transcript">
      <div className="transcript-viewport" ref={viewport} onScroll={onScroll}>
        <div className="transcript-column" role="log" aria-label={t.conversation}>
          {(excerpt ?? state).hasOlder && (
            <More key={said[0]?.id} label={t.older} load={session.loadOlder} />
          )}
          {said.length + queued.length === 0 && <Intro />}
          <MentionContext value={mentions}>
            {[
              ...rows(said, (message) => (drafts.includes(message) ? "live" : undefined)),
              ...homeless.map(card),
              silent && <Thinking key="thinking" />,
              ...rows(queued, () => (running || working.length ? "waiting" : undefined)),
            ]}
          </MentionContext>
          {excerpt && (
            <More key={`after ${said.at(-1)?.id}`} label={t.newer} load={session.loadNewer} />
          )}
        </div>
      </div>
      <div className="transcript-pinned">
        {!atEnd && said.length > 0 && (
          <Button className="transcript-latest" size="small" icon={ArrowDown} onClick={toLatest}>
            {t.latest}
          </Button>
        )}
        <Suspense>{working.length > 0 && <WorkBar viewport={viewport} reveal={reveal} />}</Suspense>
      </div>
    </div>
  );
}

/** Brings the message that the address names into view. */
function useJump(reveal: (element: Element) => void) {
  const session = useSession();
  const address = useAddress();
  useEffect(() => {
    const id = address.searchParams.get("message");
    if (!id) return;
    const show = () => {
      const element = document.querySelector(`[data-message="${CSS.escape(id)}"]`);
      if (element) reveal(element);
      element?.animate({ backgroundColor: ["#e9a82040", "#e9a82040", "#e9a82000"] }, 2500);
    };
    history.replaceState(null, "", address.pathname);
    session.reach(id).then(() => requestAnimationFrame(show), toast.error);
  }, [address, session, reveal]);
}

/** Loads the next page when it scrolls into view. */
function More({ label, load }: { label: string; load(): Promise<void> }) {
  const ref = useRef<HTMLDivElement>(null);
  const { busy, error, run } = useAction();
  useEffect(() => {
    const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && run(load));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [load, run]);
  return (
    <div ref={ref} className="transcript-more">
      <ErrorNotice error={error} />
      <Button variant="ghost" size="small" busy={busy} onClick={() => run(load)}>
        {label}
      </Button>
    </div>
  );
}
