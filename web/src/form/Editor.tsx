import { Plus } from "lucide-react";
import { caption, topRating } from "../data/fields";
import type { Form, Question } from "../data/model";
import { Words } from "../lesson/editing/fields";
import { randomId } from "../lib/ids";
import { takeFocus } from "../modelling/Card";
import { Desk } from "../modelling/Desk";
import { NameInput } from "../modelling/drafts";
import { type Editable, live, setting, within } from "../modelling/editable";
import { type Extras, FieldList } from "../modelling/FieldList";
import { blankField, KINDS, MOST } from "../modelling/fields";
import { KindPicker } from "../modelling/KindPicker";
import { useFields } from "../modelling/useFields";
import { useModelling } from "../modelling/useModelling";
import type { EditorProps } from "../stage/vertical";
import { Button, Field, Select, toast } from "../ui";
import { before, misplaced } from "./conditions";
import { ANSWERS, mended, unconditioned } from "./mending";
import { PickList, UnusedLists } from "./PickLists";
import { conditionInWords, ShowIf } from "./ShowIf";
import { useStrings } from "./strings";

const STARS = [2, 3, 4, 5, 6, 7, 8, 9, 10];

const questionsOf = (form: Form) => form.fields.filter(({ type }) => type !== "section");

export default function Editor(props: EditorProps<Form>) {
  const t = useStrings();
  const editing = useModelling(props, {
    parts: questionsOf,
    mend: (form) => mended(form, t.list),
    loss(asked, after) {
      const freed = unconditioned(asked, after).map(caption);
      return freed.length ? t.conditionsGone(freed) : undefined;
    },
  });
  const { root: form, query, selected, select } = editing;
  const all = form.value.fields;
  const fields = useFields<Question>({
    list: within(form, "fields"),
    entity: ANSWERS,
    kinds: KINDS,
    query,
    selected,
    select,
    blank: (type) => ({
      ...blankField(),
      type: "text",
      label: type === "section" ? t.newSection : t.newQuestion,
      name: null,
      help: "",
      showIf: null,
    }),
    copyOf: (question) => ({ ...question, id: randomId(), name: null }),
    target: randomId,
  });

  function allows(order: Question[]) {
    const found = misplaced(order);
    if (found) toast.info(t.staysAfter(caption(found.question), caption(found.asked)));
    return !found;
  }

  const extras = (question: Editable<Question>): Extras => {
    const { id, type, showIf } = question.value;
    return {
      note: showIf ? conditionInWords(showIf, all, t) : undefined,
      title: (
        <Words
          ref={id === fields.fresh ? takeFocus : undefined}
          label={type === "section" ? t.heading : t.question}
          className="modelling-label"
          maxLength={MOST.label}
          onFocus={fields.settled}
          {...live(question, "label")}
        />
      ),
      above: <Words label={t.help} maxLength={MOST.label} {...live(question, "help")} />,
      below: (
        <>
          {type === "rating" && <Scale question={question} />}
          {type === "ref" && (
            <PickList {...{ form, question, query }} artifactId={props.artifact.id} />
          )}
          <ShowIf question={question} earlier={before(all, id)} query={query} />
        </>
      ),
      setting: (
        <Field label={t.exportName}>
          <NameInput
            optional
            value={question.value.name ?? ""}
            placeholder={question.value.label}
            taken={all.filter((each) => each.id !== id).map(({ name }) => name)}
            onSettle={(name) => question.attempt(setting({ name: name || null }))}
          />
        </Field>
      ),
    };
  };

  const subject = questionsOf(form.value).find(({ id }) => id === selected);
  return (
    <Desk
      label={t.editor}
      askLabel={t.ask}
      editing={editing}
      subject={subject && caption(subject)}
      tools={
        <KindPicker
          kinds={KINDS}
          onPick={fields.add}
          trigger={(trigger) => (
            <Button size="small" variant="ghost" icon={Plus} {...trigger}>
              {t.insert}
            </Button>
          )}
        />
      }
    >
      <FieldList label={t.questions} addLabel={t.addQuestion} {...{ fields, allows, extras }} />
      <Ending form={form} />
      <UnusedLists form={form} />
    </Desk>
  );
}

function Scale({ question }: { question: Editable<Question> }) {
  const t = useStrings();
  const rescale = (max: number) =>
    question.edit((now) => ({
      ...now,
      max,
      default: Number(now.default) > max ? null : now.default,
    }));
  return (
    <Select
      className="lesson-kind"
      aria-label={t.scale}
      value={topRating(question.value)}
      onChange={({ target }) => rescale(Number(target.value))}
    >
      {STARS.map((stars) => (
        <option key={stars} value={stars}>
          {t.stars(stars)}
        </option>
      ))}
    </Select>
  );
}

function Ending({ form }: { form: Editable<Form> }) {
  const t = useStrings();
  return (
    <div className="card columns">
      <Field label={t.submitLabel}>
        <Words placeholder={t.usual} maxLength={MOST.label} {...live(form, "submitLabel")} />
      </Field>
      <Field label={t.thanks}>
        <Words placeholder={t.usual} maxLength={MOST.label} {...live(form, "thanks")} />
      </Field>
    </div>
  );
}
