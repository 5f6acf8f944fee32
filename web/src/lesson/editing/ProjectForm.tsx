import { randomId } from "../../lib/ids";
import { Field } from "../../ui";
import type { Bound } from "../choices";
import type { SceneOf } from "../model";
import { fieldsOf, List, Words } from "./fields";
import { useFormStrings } from "./formStrings";

const blankRole = () => ({ id: randomId(), name: "", description: "" });
const blankIssue = () => ({ id: randomId(), title: "", description: "", criteria: "" });

export function ProjectForm(project: Bound<SceneOf<"pbl">["project"]>) {
  const t = useFormStrings();
  const field = fieldsOf(project);
  return (
    <>
      <Field label={t.brief}>
        <Words {...field("brief")} />
      </Field>
      <h3>{t.roles}</h3>
      <List {...field("roles")} label={t.roles} add={[t.addRole, blankRole]}>
        {(role) => (
          <>
            <Words label={t.roleName} className="lesson-short" {...fieldsOf(role)("name")} />
            <Words label={t.roleDescription} {...fieldsOf(role)("description")} />
          </>
        )}
      </List>
      <h3>{t.issues}</h3>
      <List {...field("issues")} cards label={t.issues} least={1} add={[t.addIssue, blankIssue]}>
        {(issue, index, tools) => (
          <>
            <div className="lesson-heading">
              <span className="lesson-number">{index + 1}</span>
              <Words label={t.issueTitle} className="lesson-title" {...fieldsOf(issue)("title")} />
              {tools}
            </div>
            <Field label={t.task}>
              <Words {...fieldsOf(issue)("description")} />
            </Field>
            <Field label={t.criteria}>
              <Words placeholder={t.criteriaHint} {...fieldsOf(issue)("criteria")} />
            </Field>
          </>
        )}
      </List>
    </>
  );
}
