import { type FormEvent, useId, useState } from "react";
import type { Approval, Ruling } from "../../api/types";
import { Button, Input } from "../../ui";
import { useStrings } from "./strings";

type Question = Approval["request"]["questions"][number];

interface Answer {
  picked: string[];
  words: string;
}

interface QuestionsProps {
  questions: Question[];
  /** Without it they can only be read. */
  onRule?(ruling: Ruling): void;
}

export function Questions({ questions, onRule }: QuestionsProps) {
  const t = useStrings();
  const [given, setGiven] = useState(questions.map((): Answer => ({ picked: [], words: "" })));
  const answers = given.map(({ picked, words }) => [...picked, words.trim()].filter(Boolean));

  function submit(event: FormEvent) {
    event.preventDefault();
    onRule?.({ decision: "once", answers });
  }

  return (
    <form className="stack" onSubmit={submit}>
      {given.map((answer, index) => (
        <QuestionView
          key={index}
          question={questions[index] as Question}
          answer={answer}
          onChange={onRule && ((changed) => setGiven(given.with(index, changed)))}
        />
      ))}
      {onRule && (
        <div className="row approval-buttons">
          <Button type="submit" variant="primary" disabled={answers.some(({ length }) => !length)}>
            {t.answer}
          </Button>
          <Button onClick={() => onRule({ decision: "deny" })}>{t.decline}</Button>
        </div>
      )}
    </form>
  );
}

interface QuestionProps {
  question: Question;
  answer: Answer;
  onChange?(answer: Answer): void;
}

function QuestionView({ question: { text, choices, several }, answer, onChange }: QuestionProps) {
  const t = useStrings();
  const name = useId();
  const { picked, words } = answer;
  const prompt = choices.length ? t.ownWords : t.yourAnswer;

  function pick(label: string, checked: boolean) {
    const others = picked.filter((each) => each !== label);
    if (several) onChange?.({ words, picked: checked ? [...others, label] : others });
    else onChange?.({ words: "", picked: [label] });
  }

  return (
    <fieldset className="approval-question">
      <legend>
        {text} {several && <span className="muted small">{t.several}</span>}
      </legend>
      {choices.map(({ label, description }) => (
        <label key={label} className="approval-choice">
          <input
            type={several ? "checkbox" : "radio"}
            name={name}
            checked={picked.includes(label)}
            onChange={(event) => pick(label, event.target.checked)}
          />
          <span className="grow">
            {label} {description && <small className="muted">{description}</small>}
          </span>
        </label>
      ))}
      {onChange && (
        <Input
          aria-label={prompt}
          placeholder={prompt}
          value={words}
          onChange={({ target }) =>
            onChange({ picked: several ? picked : [], words: target.value })
          }
        />
      )}
    </fieldset>
  );
}
