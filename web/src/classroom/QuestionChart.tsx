import { RefreshCw } from "lucide-react";
import { api } from "../api/client";
import { useAction } from "../lib/async";
import { InlineMarkdown } from "../markdown/Markdown";
import { Badge, Button, ErrorNotice } from "../ui";
import { type Asked, type Learner, OUTCOMES, outcomeOf, type Results, tally } from "./results";
import { useStrings } from "./strings";
import type { Class } from "./watch";

/** How the class did on each question. A question opens to show who gave which answer. */
export function QuestionChart({ group, results }: { group: Class; results: Results }) {
  const t = useStrings();
  return (
    <section className="stack tight">
      <div className="row classes-toolbar">
        <h3>{t.byQuestion}</h3>
        {OUTCOMES.map((outcome) => (
          <span key={outcome} className="classes-key muted small" data-outcome={outcome}>
            {t[outcome]}
          </span>
        ))}
      </div>
      <div className="card classes-chart">
        {results.questions.map((question, index) => (
          <details key={question.id}>
            <summary>
              <strong>{t.q(index + 1)}</strong>
              <span>
                <InlineMarkdown text={question.text} />{" "}
                {question.removed && <Badge>{t.removed}</Badge>}
              </span>
              <Bar question={question} learners={results.learners} />
            </summary>
            <Given group={group} question={question} learners={results.learners} />
          </details>
        ))}
      </div>
    </section>
  );
}

interface QuestionProps {
  question: Asked;
  learners: Learner[];
}

function Bar({ question, learners }: QuestionProps) {
  const t = useStrings();
  const counts = OUTCOMES.map((outcome) => ({
    outcome,
    count: learners.filter((learner) => outcomeOf(learner, question) === outcome).length,
  })).filter(({ count }) => count > 0);
  const inWords = counts.map(({ outcome, count }) => `${t[outcome]}: ${count}`).join(", ");
  return (
    <div className="classes-bar" role="img" aria-label={inWords}>
      {counts.map(({ outcome, count }) => (
        <span key={outcome} data-outcome={outcome} style={{ flexGrow: count }}>
          {count}
        </span>
      ))}
    </div>
  );
}

function Given({ group, question, learners }: QuestionProps & { group: Class }) {
  const t = useStrings();
  const answers = tally(question, learners);
  return (
    <div className="classes-given stack tight">
      {answers.length === 0 && <p className="muted">{t.noAnswers}</p>}
      {answers.map(({ text, status, names }) => (
        <div key={status + text} className="classes-alike" data-outcome={status}>
          <p>
            <InlineMarkdown text={text} />
          </p>
          <p className="muted small">{`${t[status]} · ${names.join(", ")}`}</p>
        </div>
      ))}
      {answers.length > 0 && <Regrade group={group} question={question} />}
    </div>
  );
}

interface RegradeProps {
  group: Class;
  question: Asked;
  /** Only their answer. */
  learner?: Learner;
}

export function Regrade({ group, question, learner }: RegradeProps) {
  const t = useStrings();
  const { busy, error, run } = useAction();
  const regrade = async () => {
    const { failures } = await api.post("/api/classes/{class_id}/questions/{question_id}/regrade", {
      path: { class_id: group.id, question_id: question.id },
      query: { learner: learner?.id },
    });
    if (failures[0]) throw { ...failures[0], hint: t.keptMarks(failures.length) };
  };
  return (
    <>
      <div className="row">
        <Button size="small" icon={RefreshCw} busy={busy} onClick={() => run(regrade)}>
          {learner ? t.regrade : t.regradeAll}
        </Button>
        <span className="muted small grow">{learner ? t.regradeText : t.regradeAllText}</span>
      </div>
      <ErrorNotice error={error} />
    </>
  );
}
