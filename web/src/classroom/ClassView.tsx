import { ChevronDown, Download, Ellipsis, Pencil, Play, QrCode, Trash2 } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client";
import { download } from "../api/download";
import { useRights, useSession } from "../chat/session";
import type { Lesson } from "../lesson/model";
import {
  Button,
  Dialog,
  ErrorNotice,
  FormDialog,
  IconButton,
  Loading,
  Menu,
  toast,
  useCommonStrings,
} from "../ui";
import { ClassDialog, PACINGS } from "./ClassDialog";
import { ClassLink } from "./ClassLink";
import { startPresenting } from "./presenting";
import { QuestionChart } from "./QuestionChart";
import { ResultsTable } from "./ResultsTable";
import { type Results, useHere, useResults } from "./results";
import { useStrings } from "./strings";
import { Roll } from "./TeacherTools";
import { type Class, watchOf } from "./watch";

interface ClassViewProps {
  group: Class;
  lesson: Lesson;
  onTeach(): void;
}

export function ClassView(props: ClassViewProps) {
  const t = useStrings();
  const { group, lesson } = props;
  const { manage } = useRights();
  const { data: results, error, reload } = useResults(group.id);
  return (
    <>
      <Toolbar {...props} />
      <ErrorNotice error={error} onRetry={reload} />
      {!results && !error && <Loading />}
      {results?.learners.length === 0 && (
        <>
          {manage && <ClassLink group={group} />}
          <p className="muted">{t.nobodyYet}</p>
        </>
      )}
      {results && results.learners.length > 0 && (
        <>
          <Totals results={results} />
          <ResultsTable group={group} lesson={lesson} results={results} />
          {results.questions.length > 0 && <QuestionChart group={group} results={results} />}
        </>
      )}
    </>
  );
}

function Toolbar({ group, lesson, onTeach }: ClassViewProps) {
  const t = useStrings();
  const common = useCommonStrings();
  const session = useSession();
  const { manage } = useRights();
  const [open, setOpen] = useState<"link" | "rename" | "delete">();
  const close = () => setOpen(undefined);
  const path = { class_id: group.id };
  const teach = () => startPresenting(session, group, lesson).then(onTeach, toast.error);
  const pace = (pacing: Class["pacing"]) =>
    api
      .patch("/api/classes/{class_id}", { path, body: { pacing } })
      .then(watchOf(session).take, toast.error);
  const exportCsv = () =>
    download(`/api/classes/${group.id}/results.csv`, `${group.name} - ${lesson.title}.csv`).catch(
      toast.error,
    );
  return (
    <div className="row classes-toolbar">
      {group.pacing === "follow" && (
        <Button variant="primary" icon={Play} onClick={teach}>
          {t.teach}
        </Button>
      )}
      {manage && (
        <Button icon={QrCode} onClick={() => setOpen("link")}>
          {t.invite}
        </Button>
      )}
      <Menu
        trigger={(props) => (
          <Button variant="ghost" aria-label={`${t.pacing}: ${t[group.pacing]}`} {...props}>
            {t[group.pacing]}
            <ChevronDown />
          </Button>
        )}
        items={PACINGS.map((pacing) => ({
          label: t[pacing],
          description: t[`${pacing}Text`],
          checked: pacing === group.pacing,
          onSelect: () => pace(pacing),
        }))}
      />
      <span className="grow" />
      {group.hands.length + group.floor.length > 0 && <Roll group={group} lesson={lesson} />}
      <IconButton icon={Download} label={t.exportCsv} onClick={exportCsv} />
      <Menu
        trigger={(props) => <IconButton icon={Ellipsis} label={t.classMenu} {...props} />}
        items={[
          { label: t.rename, icon: Pencil, onSelect: () => setOpen("rename") },
          manage && {
            label: common.delete,
            icon: Trash2,
            danger: true,
            onSelect: () => setOpen("delete"),
          },
        ]}
      />
      {open === "link" && (
        <Dialog title={t.inviteTo(group.name)} size="wide" onClose={close}>
          <ClassLink group={group} large />
        </Dialog>
      )}
      {open === "rename" && (
        <ClassDialog artifactId={group.artifactId} group={group} onClose={close} />
      )}
      {open === "delete" && (
        <FormDialog
          danger
          title={t.deleteTitle(group.name)}
          submitLabel={common.delete}
          onSubmit={() => api.delete("/api/classes/{class_id}", { path })}
          onClose={close}
        >
          <p className="muted">{t.deleteText}</p>
        </FormDialog>
      )}
    </div>
  );
}

function Totals({ results: { learners, questions, points } }: { results: Results }) {
  const t = useStrings();
  const here = useHere();
  const set = questions.filter(({ removed }) => !removed);
  const answered = learners.filter(({ answers }) => set.some(({ id }) => id in answers));
  const complete = learners.filter(({ answers }) => set.every(({ id }) => id in answers));
  const mean = answered.reduce((sum, { score }) => sum + score, 0) / answered.length;
  const totals = [
    [t.hereNow, `${learners.filter(({ id }) => here.has(id)).length} / ${learners.length}`],
    [t.answeredAll, points ? `${complete.length} / ${learners.length}` : "–"],
    [t.meanScore, answered.length ? `${Math.round((100 * mean) / points)}%` : "–"],
  ];
  return (
    <dl className="classes-totals">
      {totals.map(([name, value]) => (
        <div key={name} className="card">
          <dt className="muted small">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
