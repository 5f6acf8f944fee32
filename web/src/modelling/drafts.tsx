import { type ComponentProps, type ReactNode, useRef, useState } from "react";
import { explain } from "../api/problems";
import type { Diagnostic } from "../api/types";
import { same } from "../canvas/sync/json";
import { language } from "../lib/i18n";
import { isComposing } from "../lib/keys";
import { Input, toast } from "../ui";
import { MOST } from "./fields";
import { useStrings } from "./strings";

/** Stores a value, or gives the reason why not. */
export type Settle<T> = (value: T) => Promise<Diagnostic | string | undefined> | string;

interface DraftProps<T> {
  value: T;
  onSettle: Settle<T>;
  /** For a control that is picked from and not typed in. */
  atOnce?: boolean;
  children(value: T, onChange: (value: T) => void, problem?: string): ReactNode;
}

/**
 * Holds a value that is unfit to store half typed, until Enter or until its control is left.
 * A refused one stays there with its reason; Esc gives it up.
 */
export function Draft<T>({ value, onSettle, atOnce, children }: DraftProps<T>) {
  const [draft, setDraft] = useState<{ value: T; problem?: string }>();
  const box = useRef<HTMLFieldSetElement>(null);

  async function settle(held = draft) {
    if (!held || held.problem) return;
    const refusal = same(held.value, value) ? undefined : await onSettle(held.value);
    const problem = typeof refusal === "object" ? inWords(refusal) : refusal;
    if (problem && !box.current) toast.warning(problem);
    setDraft((now) => (now !== held ? now : problem ? { ...held, problem } : undefined));
  }

  function hold(changed: T) {
    const held = { value: changed };
    setDraft(held);
    if (atOnce) settle(held);
  }

  return (
    <fieldset
      ref={box}
      className="modelling-draft"
      data-draft={draft !== undefined}
      onBlur={({ currentTarget, relatedTarget }) =>
        atOnce || currentTarget.contains(relatedTarget) || settle()
      }
      onKeyDown={({ key, nativeEvent, target }) => {
        if (isComposing(nativeEvent)) return;
        if (key === "Escape") setDraft(undefined);
        if (key === "Enter" && target instanceof HTMLInputElement) settle();
      }}
    >
      {children(draft ? draft.value : value, hold, draft?.problem)}
      {draft?.problem && (
        <p role="alert" className="modelling-problem small">
          {draft.problem}
        </p>
      )}
    </fieldset>
  );
}

function inWords(refusal: Diagnostic) {
  const { headline, detail } = explain(refusal, language.get());
  return language.get() === "en" ? headline : `${headline} ${detail ?? ""}`;
}

type DraftInputProps = Omit<ComponentProps<"input">, "value"> & {
  value: string;
  onSettle: Settle<string>;
};

export function DraftInput({ value, onSettle, ...rest }: DraftInputProps) {
  return (
    <Draft value={value} onSettle={onSettle}>
      {(text, onChange, problem) => (
        <Input
          {...rest}
          value={text}
          aria-invalid={Boolean(problem)}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Draft>
  );
}

interface NameInputProps extends DraftInputProps {
  /** The names of its neighbours. */
  taken: (string | null)[];
  optional?: boolean;
}

/** A name, which the server wants on one line, and unlike its neighbours'. */
export function NameInput({ taken, optional, onSettle, ...rest }: NameInputProps) {
  const t = useStrings();
  const settle = (text: string) => {
    const name = text.trim().replace(/\s+/g, " ");
    if (!name && !optional) return t.nameNeeded;
    return taken.includes(name) ? t.nameTaken(name) : onSettle(name);
  };
  return <DraftInput maxLength={MOST.name} onSettle={settle} {...rest} />;
}
