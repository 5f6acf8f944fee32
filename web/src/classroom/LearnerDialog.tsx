import { UserMinus } from "lucide-react";
import { useCallback, useState } from "react";
import { api } from "../api/client";
import { useRights } from "../chat/session";
import type { Lesson } from "../lesson/model";
import { useLoad } from "../lib/async";
import type { Closable } from "../shell/dialogs";
import { Button, Dialog, ErrorNotice, FormDialog, useCommonStrings } from "../ui";
import type { Learner } from "./results";
import { useStrings } from "./strings";
import { Turns } from "./Turns";
import type { Class } from "./watch";

interface LearnerDialogProps extends Closable {
  group: Class;
  lesson: Lesson;
  learner: Learner;
}

/** A learner's project work, and the way to remove them. */
export function LearnerDialog({ group, lesson, learner, onClose }: LearnerDialogProps) {
  const t = useStrings();
  const common = useCommonStrings();
  const { manage } = useRights();
  const [asking, setAsking] = useState(false);
  const [class_id, learner_id] = [group.id, learner.id];
  const { data, error, reload } = useLoad(
    useCallback(
      () =>
        api.get("/api/classes/{class_id}/learners/{learner_id}/projects", {
          path: { class_id, learner_id },
        }),
      [class_id, learner_id],
    ),
  );
  const remove = () =>
    api.delete("/api/classes/{class_id}/learners/{learner_id}", { path: { class_id, learner_id } });
  const begun = lesson.scenes.filter(({ id }) => id in learner.projects);
  const authors = { learner: learner.name, guide: t.guide, judge: t.judge };
  return (
    <Dialog title={learner.name} onClose={onClose}>
      <ErrorNotice error={error} onRetry={reload} />
      {begun.length === 0 && <p className="muted">{t.noProjectWork}</p>}
      {begun.map(({ id, title }) => (
        <section key={id} className="stack tight">
          <h3>{title}</h3>
          <p className="muted">{learner.projects[id]?.role}</p>
          <Turns
            turns={(data?.[id]?.turns ?? []).map(({ speaker, text }) => ({
              author: authors[speaker],
              own: speaker === "learner",
              text,
            }))}
          />
        </section>
      ))}
      {manage && (
        <div className="row">
          <Button size="small" icon={UserMinus} onClick={() => setAsking(true)}>
            {t.removeLearner}
          </Button>
        </div>
      )}
      {asking && (
        <FormDialog
          danger
          title={t.removeLearner}
          submitLabel={common.remove}
          onSubmit={remove}
          onClose={() => setAsking(false)}
        >
          <p className="muted">{t.removeLearnerText(learner.name)}</p>
        </FormDialog>
      )}
    </Dialog>
  );
}
