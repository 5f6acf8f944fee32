import { randomId } from "../../lib/ids";
import { Field, Notice, Select } from "../../ui";
import type { Bound } from "../choices";
import type { Question } from "../model";
import { DraftNumber, fieldsOf, List, Words } from "./fields";
import { useFormStrings } from "./formStrings";
import { gapIn } from "./gaps";

const MOST_QUESTIONS = 100;
const TYPES = ["single", "multiple", "short_answer"] as const;

const blankOption = () => ({ id: randomId(), text: "" });

function blankQuestion(): Question {
  const first = blankOption();
  return {
    id: randomId(),
    type: "single",
    question: "",
    options: [first, blankOption(), blankOption()],
    answer: [first.id],
    explanation: "",
    rubric: "",
    points: 1,
  };
}

/** Keeps what the new type can use: the right options' words become the model answer. */
function retyped(question: Question, type: Question["type"]): Question {
  const { options, answer } = question;
  if (type === "short_answer") {
    const right = options.filter(({ id }) => answer.includes(id)).map(({ text }) => text);
    return { ...question, type, options: [], answer: [right.join("; ")] };
  }
  if (question.type !== "short_answer")
    return { ...question, type, answer: type === "single" ? answer.slice(0, 1) : answer };
  const right = { ...blankOption(), text: answer[0] ?? "" };
  return { ...question, type, options: [right, blankOption()], answer: [right.id] };
}

export function QuizForm(questions: Bound<Question[]>) {
  const t = useFormStrings();
  return (
    <>
      {!questions.value.length && <Notice tone="warning">{t.noQuestions}</Notice>}
      <List
        {...questions}
        cards
        label={t.questions}
        most={MOST_QUESTIONS}
        add={[t.addQuestion, blankQuestion]}
      >
        {(question, index, tools) => {
          const field = fieldsOf(question);
          const gap = gapIn(question.value);
          return (
            <>
              <div className="lesson-heading">
                <span className="lesson-number">{index + 1}</span>
                <Words label={t.question} className="lesson-title" {...field("question")} />
                {tools}
              </div>
              {question.value.type === "short_answer" ? (
                <ShortAnswer {...question} />
              ) : (
                <Choices {...question} />
              )}
              {gap && <Notice tone="warning">{t[gap]}</Notice>}
              <Field label={t.explanation}>
                <Words {...field("explanation")} />
              </Field>
              <div className="row">
                <Select
                  className="lesson-kind"
                  aria-label={t.questionType}
                  value={question.value.type}
                  onChange={({ target }) =>
                    question.onChange(retyped(question.value, target.value as Question["type"]))
                  }
                >
                  {TYPES.map((type) => (
                    <option key={type} value={type}>
                      {t[type]}
                    </option>
                  ))}
                </Select>
                <Field label={t.points} className="lesson-points">
                  <DraftNumber min={1} max={1000} step={1} {...field("points")} />
                </Field>
              </div>
            </>
          );
        }}
      </List>
    </>
  );
}

function Choices({ value: question, onChange }: Bound<Question>) {
  const t = useFormStrings();
  const { type, options, answer } = question;
  const mark = (id: string, right: boolean) => {
    const others = type === "single" ? [] : answer.filter((other) => other !== id);
    onChange({ ...question, answer: right ? [...others, id] : others });
  };
  const setOptions = (options: Question["options"]) =>
    onChange({
      ...question,
      options,
      answer: answer.filter((key) => options.some(({ id }) => id === key)),
    });
  return (
    <List
      value={options}
      onChange={setOptions}
      label={t.options}
      least={2}
      add={[t.addOption, blankOption]}
    >
      {(option, index) => (
        <>
          <input
            type={type === "single" ? "radio" : "checkbox"}
            name={question.id}
            aria-label={t.isRight(index + 1)}
            title={t.isRight(index + 1)}
            checked={answer.includes(option.value.id)}
            onChange={({ target }) => mark(option.value.id, target.checked)}
          />
          <Words label={t.option(index + 1)} {...fieldsOf(option)("text")} />
        </>
      )}
    </List>
  );
}

function ShortAnswer(question: Bound<Question>) {
  const t = useFormStrings();
  const answer = fieldsOf(question)("answer");
  return (
    <>
      <Field label={t.modelAnswer}>
        <Words value={answer.value[0] ?? ""} onChange={(text) => answer.onChange([text])} />
      </Field>
      <Field label={t.rubric}>
        <Words placeholder={t.rubricHint} {...fieldsOf(question)("rubric")} />
      </Field>
    </>
  );
}
