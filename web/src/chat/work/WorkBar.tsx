import { BellRing, Hourglass } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useState } from "react";
import { Spinner } from "../../ui";
import { useMayUse } from "../approvals/grants";
import { useRoom, useSession } from "../session";
import { useStrings } from "./strings";
import { Elapsed } from "./WorkStatus";

interface Scrolling {
  viewport: RefObject<HTMLElement | null>;
  reveal(element: Element): void;
}

/** Points to the cards and the work that have been scrolled out of sight. */
export default function WorkBar(scrolling: Scrolling) {
  const t = useStrings();
  const working = useRoom((state) => state.working);
  const drafts = useRoom((state) => state.drafts);
  const approvals = useRoom((state) => state.approvals);
  const mayUse = useMayUse();
  const pointers = drafts
    .filter(({ roundId }) => working.includes(roundId ?? ""))
    .map(({ id, author, createdAt }) => {
      const asked = approvals.find(({ messageId }) => messageId === id);
      const mine = Boolean(asked && mayUse(asked.agentId));
      const target = asked ? cardOf(asked.id) : `[data-message="${id}"] .work-status`;
      return (
        <Pointer key={asked?.id ?? id} target={target} urgent={mine} {...scrolling}>
          {mine ? <BellRing /> : asked ? <Hourglass /> : <Spinner />}
          <span className="truncate">
            {t[mine ? "needsYou" : asked ? "isWaiting" : "isWorking"](author)}
          </span>
          {!asked && <Elapsed since={createdAt} />}
        </Pointer>
      );
    });
  return <div className="work-bar">{pointers}</div>;
}

export const cardOf = (approvalId: string) => `[data-approval="${approvalId}"]`;

interface PointerProps extends Scrolling {
  target: string;
  urgent: boolean;
  children: ReactNode;
}

function Pointer({ target, urgent, viewport, reveal, children }: PointerProps) {
  const session = useSession();
  const away = useOutOfSight(target, viewport);

  function show() {
    session.showLatest();
    requestAnimationFrame(() => {
      const element = document.querySelector<HTMLElement>(target);
      element?.focus({ preventScroll: true });
      if (element) reveal(element);
    });
  }

  if (!away) return null;
  return (
    <button type="button" className="work-pointer" data-urgent={urgent} onClick={show}>
      {children}
    </button>
  );
}

/** The element may come late, as its code is fetched on demand, and may be drawn afresh. */
function useOutOfSight(selector: string, viewport: Scrolling["viewport"]) {
  const [away, setAway] = useState(false);
  useEffect(() => {
    const root = viewport.current;
    if (!root) return;
    let watched: Element | null = null;
    const sight = new IntersectionObserver((entries) => setAway(!entries.at(-1)?.isIntersecting), {
      root,
      rootMargin: "-24px 0px -12px",
    });
    const find = () => {
      const element = watched?.isConnected ? watched : root.querySelector(selector);
      if (!element || element === watched) return;
      sight.disconnect();
      sight.observe(element);
      watched = element;
    };
    const changes = new MutationObserver(find);
    changes.observe(root, { childList: true, subtree: true });
    find();
    return () => {
      sight.disconnect();
      changes.disconnect();
    };
  }, [selector, viewport]);
  return away;
}
