import "./form.css";
import { Check, Info } from "lucide-react";
import { type FormEvent, useState } from "react";
import type { Form, Question } from "../../data/model";
import { Ask } from "../../data/player/Ask";
import { online, query, refresh, useDescription } from "../../data/player/bridge";
import { Sheet } from "../../data/player/Sheet";
import { Trouble } from "../../data/player/Trouble";
import { useFilling } from "../../data/player/useFilling";
import type { Description } from "../../data/replies";
import { Button } from "../../ui/Button";
import { Spinner } from "../../ui/Progress";
import { shown } from "./showing";
import { useStrings } from "./strings";

const ANSWERS = "answers";

/** Until the server has said otherwise it is open: most forms are, and sending will tell. */
function standingOf(description: Description | undefined) {
  if (!online) return "offline";
  if (!description) return "open";
  const { state, entities } = description;
  if (entities.find(({ id }) => id === ANSWERS)?.actions.create) {
    return state === "draft" ? "trial" : "open";
  }
  return state === "open" ? "barred" : state;
}

export function FormPlayer({ form }: { form: Form }) {
  const t = useStrings();
  const standing = standingOf(useDescription().data);
  const [step, setStep] = useState<"first" | "sent" | "another">("first");
  const sendable = standing === "open" || standing === "trial";
  const empty = form.fields.length === 0;
  return (
    <Sheet doc={form} className="form" untitled={t.untitled}>
      {step === "sent" ? (
        <Thanks words={form.thanks} onAnother={sendable ? () => setStep("another") : undefined} />
      ) : empty ? (
        <p className="form-empty">{t.empty}</p>
      ) : (
        <>
          {!sendable && (
            <p className="sheet-note" role="status">
              <Info />
              {t[standing]}
            </p>
          )}
          <Questions
            form={form}
            sendable={sendable}
            focused={step === "another"}
            onSent={() => setStep("sent")}
          />
          {standing === "trial" && <p className="form-trial">{t.trial}</p>}
        </>
      )}
    </Sheet>
  );
}

interface QuestionsProps {
  form: Form;
  sendable: boolean;
  /** Takes the focus from a button that has gone. */
  focused: boolean;
  onSent(): void;
}

function Questions({ form, sendable, focused, onSent }: QuestionsProps) {
  const t = useStrings();
  const { values, formRef, bind, submit, busy, error } = useFilling(form.fields);
  const visible = shown(form.fields, values);
  const send = (event: FormEvent) => {
    event.preventDefault();
    const asked = visible.filter(({ type }) => type !== "section");
    submit(asked, async (values, key) => {
      await query({ op: "create", entity: ANSWERS, values, key }).then(onSent, (refusal) => {
        refresh(); // The form may have been closed.
        throw refusal;
      });
    });
  };
  return (
    <form ref={formRef} noValidate onSubmit={send}>
      <fieldset
        ref={focused ? focus : undefined}
        tabIndex={focused ? -1 : undefined}
        className="form-questions"
        disabled={online && !sendable}
      >
        {visible.map((question) =>
          question.type === "section" ? (
            <Section key={question.id} section={question} />
          ) : (
            <Ask key={question.id} {...bind(question)} />
          ),
        )}
        <Trouble error={error}>
          <p className="muted">{t.kept}</p>
        </Trouble>
        {/* Not `busy`, which would disable it and drop the keyboard's focus. */}
        <Button
          type="submit"
          variant="primary"
          className="form-send"
          disabled={!sendable}
          aria-busy={busy}
        >
          {busy && <Spinner />}
          {form.submitLabel || t.send}
        </Button>
      </fieldset>
    </form>
  );
}

function Section({ section }: { section: Question }) {
  return (
    <header className="form-section" dir="auto">
      <h2>{section.label}</h2>
      {section.help && <p className="ask-help">{section.help}</p>}
    </header>
  );
}

function Thanks({ words, onAnother }: { words: string; onAnother?(): void }) {
  const t = useStrings();
  return (
    <section ref={focus} tabIndex={-1} className="form-thanks" role="status">
      <Check />
      {!words && <h2>{t.thanks}</h2>}
      <p dir="auto">{words || t.stored}</p>
      {onAnother && <Button onClick={onAnother}>{t.another}</Button>}
    </section>
  );
}

const focus = (element: HTMLElement | null) => element?.focus();
