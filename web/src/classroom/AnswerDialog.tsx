import { Eraser } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client";
import { moment } from "../lib/format";
import { InlineMarkdown } from "../markdown/Markdown";
import type { Closable } from "../shell/dialogs";
import { Badge, Button, Field, FormDialog, Input, Notice, Textarea, toast } from "../ui";
import { Regrade } from "./QuestionChart";
import type { Asked, Learner } from "./results";
import { useStrings } from "./strings";
import type { Class } from "./watch";

const ROUTE = "/api/classes/{class_id}/learners/{learner_id}/answers/{question_id}";
const TONES = { correct: "success", incorrect: "danger", ungraded: "warning" } as const;

interface AnswerDialogProps extends Closable {
  group: Class;
  learner: Learner;
  question: Asked;
}

/** One answer, whose mark the teacher may change. */
export function AnswerDialog({ group, learner, question, onClose }: AnswerDialogProps) {
  const t = useStrings();
  const [typed, setTyped] = useState<{ score?: string; comment?: string }>({});
  const answer = learner.answers[question.id];
  if (!answer) return null;
  const { score = String(answer.score ?? ""), comment = answer.comment } = typed;
  const path = { class_id: group.id, learner_id: learner.id, question_id: question.id };
  const clear = () => api.delete(ROUTE, { path }).then(onClose, toast.error);
  return (
    <FormDialog
      title={learner.name}
      submitLabel={t.setMark}
      incomplete={score === ""}
      onSubmit={() => api.put(ROUTE, { path, body: { score: Number(score), comment } })}
      onClose={onClose}
    >
      <p>
        <InlineMarkdown text={answer.asked ?? question.text} />
      </p>
      {answer.asked !== null && <Notice tone="warning">{t.editedSince}</Notice>}
      <div className="classes-alike" data-outcome={answer.status}>
        <p>
          <InlineMarkdown text={answer.given.join("; ")} />
        </p>
        <p className="row muted small">
          <Badge tone={TONES[answer.status]}>{t[answer.status]}</Badge>
          {moment(answer.answeredAt)}
          {answer.markedBy && ` · ${t.markedBy(answer.markedBy)}`}
        </p>
      </div>
      <Field label={t.scoreOutOf(question.points)}>
        <Input
          type="number"
          min={0}
          max={question.points}
          step="any"
          value={score}
          onChange={(event) => setTyped({ ...typed, score: event.target.value })}
        />
      </Field>
      <Field label={t.comment}>
        <Textarea
          value={comment}
          onChange={(event) => setTyped({ ...typed, comment: event.target.value })}
        />
      </Field>
      <Regrade group={group} question={question} learner={learner} />
      <div className="row">
        <Button size="small" icon={Eraser} onClick={clear}>
          {t.clearAnswer}
        </Button>
        <span className="muted small grow">{t.clearAnswerText}</span>
      </div>
    </FormDialog>
  );
}
