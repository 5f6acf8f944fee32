import { Circle, CircleCheck, CircleDot, ListChecks } from "lucide-react";
import { useState } from "react";
import type { Step } from "../../api/types";
import { useStrings } from "./strings";

const MARKS = { pending: Circle, in_progress: CircleDot, completed: CircleCheck };

/** An agent's plan: open while it is being followed, unless the reader says otherwise. */
export function Checklist({ plan, live }: { plan: Step["plan"]; live: boolean }) {
  const t = useStrings();
  const [choice, setChoice] = useState<boolean>();
  const open = choice ?? live;
  const done = plan.filter(({ status }) => status === "completed").length;
  return (
    <>
      <button
        type="button"
        className="step-line"
        aria-expanded={open}
        onClick={() => setChoice(!open)}
      >
        <ListChecks />
        {t.plan} {done}/{plan.length}
      </button>
      {open && (
        <ol className="steps-plan">
          {plan.map(({ text, status }, index) => {
            const Mark = MARKS[status];
            return (
              <li key={index} data-status={status}>
                <Mark role="img" aria-label={t[status]} />
                {text}
              </li>
            );
          })}
        </ol>
      )}
    </>
  );
}
