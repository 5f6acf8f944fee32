import { ChevronRight } from "lucide-react";
import { memo, useState } from "react";
import type { Step } from "../../api/types";
import { useRoom } from "../session";
import { Checklist } from "./Checklist";
import { Counts } from "./DiffView";
import { outcomeOf } from "./outcome";
import { StepView } from "./StepView";
import { useStrings } from "./strings";
import "./steps.css";

/** More steps than this fold into one line, below which only the latest pass by. */
const FEW = 3;

interface StepsProps {
  messageId: string;
  steps: Step[];
  live: boolean;
}

export default memo(function Steps({ messageId, steps, live }: StepsProps) {
  const approvals = useRoom((state) => state.approvals);
  const asked = approvals.filter((each) => each.messageId === messageId);
  const [unfolded, setUnfolded] = useState(false);
  const [opened, setOpened] = useState<string[]>([]);
  const plan = steps.findLast((step) => step.plan.length > 0)?.plan;
  const calls = steps.filter((step) => step.plan.length === 0);
  const folds = calls.length > FEW;
  const shown = calls.filter(
    ({ id }, index) =>
      !folds || unfolded || opened.includes(id) || (live && index >= calls.length - FEW),
  );
  const toggle = (id: string) =>
    setOpened(opened.includes(id) ? opened.filter((each) => each !== id) : [...opened, id]);
  const fold = () => {
    setUnfolded(!unfolded);
    if (unfolded) setOpened([]);
  };
  return (
    <div className="steps">
      {plan && <Checklist plan={plan} live={live} />}
      {folds && (
        <button type="button" className="step-line" aria-expanded={unfolded} onClick={fold}>
          <ChevronRight className="step-chevron" />
          <Summary calls={calls} />
        </button>
      )}
      <ol className="steps-list" data-nested={folds}>
        {shown.map((step) => (
          <StepView
            key={step.id}
            step={step}
            asking={asked.some(({ request }) => request.stepId === step.id)}
            open={opened.includes(step.id)}
            onToggle={() => toggle(step.id)}
          />
        ))}
      </ol>
    </div>
  );
});

function Summary({ calls }: { calls: Step[] }) {
  const t = useStrings();
  const diffs = calls.flatMap((step) => (step.status === "done" ? step.diffs : []));
  const files = new Set(diffs.map(({ path }) => path)).size;
  const outcomes = calls.map(outcomeOf);
  const count = (outcome: (typeof outcomes)[number], words: (n: number) => string) =>
    outcomes.includes(outcome) && words(outcomes.filter((each) => each === outcome).length);
  const parts = [
    t.steps(calls.length),
    count("failed", t.failures),
    count("denied", t.denials),
    count("stopped", t.stops),
    files && t.files(files),
  ];
  return (
    <>
      <span className="truncate">{parts.filter(Boolean).join(" · ")}</span>
      <Counts diffs={diffs} />
    </>
  );
}
