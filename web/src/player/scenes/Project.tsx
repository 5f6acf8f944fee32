import "./project.css";
import { Check, Lock, UserRound } from "lucide-react";
import { useState } from "react";
import type { SceneOf } from "../../lesson/model";
import { useAction } from "../../lib/async";
import { useStore } from "../../lib/store";
import { InlineMarkdown, Markdown } from "../../markdown/Markdown";
import { Badge, ErrorNotice, Notice } from "../../ui";
import { usePlayer } from "../context";
import type { ProjectWork } from "../seams";
import { ProjectTalk } from "./ProjectTalk";
import { useStrings } from "./strings";

const UNBEGUN: ProjectWork = { roleId: null, passed: [], turns: [] };

interface PartProps {
  scene: SceneOf<"pbl">;
  work: ProjectWork;
}

export function Project({ scene }: { scene: SceneOf<"pbl"> }) {
  const t = useStrings();
  const { desk } = usePlayer();
  const work = useStore(desk.progress).projects[scene.id] ?? UNBEGUN;
  const { brief, roles } = scene.project;
  const role = roles.find(({ id }) => id === work.roleId);
  const choosing = !role && roles.length > 0;
  return (
    <div className="player-sheet">
      <div className="project-brief">
        <Markdown text={brief} />
        {role && (
          <Badge tone="success">
            <UserRound />
            {t.yourRole(role.name)}
          </Badge>
        )}
      </div>
      {!desk.project && <Notice>{t.needsServer}</Notice>}
      {choosing && <Roles scene={scene} />}
      {desk.project && !choosing ? <Board scene={scene} work={work} /> : <Issues scene={scene} />}
    </div>
  );
}

function Roles({ scene }: Pick<PartProps, "scene">) {
  const t = useStrings();
  const { desk } = usePlayer();
  const { busy, error, run } = useAction();
  return (
    <section className="stack tight">
      <h3>{desk.project ? t.chooseRole : t.roles}</h3>
      <div className="project-roles columns">
        {scene.project.roles.map(({ id, name, description }) => (
          <button
            key={id}
            type="button"
            className="card"
            disabled={busy || !desk.project}
            onClick={() => run(async () => desk.project?.(scene.id, { roleId: id }))}
          >
            <strong className="row">
              <UserRound />
              {name}
            </strong>
            <InlineMarkdown text={description} />
          </button>
        ))}
      </div>
      <ErrorNotice error={error} />
    </section>
  );
}

/** The issues to read, before work begins or where it cannot be judged. */
function Issues({ scene }: Pick<PartProps, "scene">) {
  const t = useStrings();
  return (
    <section className="stack tight">
      <h3>{t.issues}</h3>
      <ol className="project-list">
        {scene.project.issues.map(({ id, title, description }, index) => (
          <li key={id}>
            <span className="project-number">{index + 1}</span>
            <div className="grow">
              <strong>
                <InlineMarkdown text={title} />
              </strong>
              <Markdown text={description} />
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** The issues in order, and the talk about the one that is picked. */
function Board({ scene, work }: PartProps) {
  const t = useStrings();
  const { issues } = scene.project;
  const [pickedId, pick] = useState<string>();
  const current = issues.find(({ id }) => !work.passed.includes(id));
  const picked = issues.find(({ id }) => id === pickedId) ?? current ?? issues.at(-1);
  const standing = (id: string) =>
    work.passed.includes(id) ? "passed" : id === current?.id ? "current" : "locked";
  return (
    <>
      <ol className="project-board" aria-label={t.issues}>
        {issues.map(({ id, title }, index) => (
          <li key={id}>
            <button
              type="button"
              data-standing={standing(id)}
              aria-current={id === picked?.id}
              disabled={standing(id) === "locked"}
              onClick={() => pick(id)}
            >
              <span className="project-number">
                {{ passed: <Check />, current: index + 1, locked: <Lock /> }[standing(id)]}
              </span>
              <span className="grow">
                <InlineMarkdown text={title} />
                <small>{t[standing(id)]}</small>
              </span>
            </button>
          </li>
        ))}
      </ol>
      {picked && (
        <ProjectTalk
          key={picked.id}
          sceneId={scene.id}
          issue={picked}
          turns={work.turns.filter(({ issueId }) => issueId === picked.id)}
          open={picked === current}
          // The approval is to be read before the next issue takes its place.
          onSend={() => pick(picked.id)}
          onNext={current && (() => pick(current.id))}
        />
      )}
      {!current && issues.length > 0 && <Notice tone="success">{t.projectDone}</Notice>}
    </>
  );
}
