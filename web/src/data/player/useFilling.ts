import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { randomId } from "../../lib/ids";
import { check } from "../checks";
import { type AnyField, isBlank, isTickBox } from "../fields";
import type { Refusal } from "../replies";
import { useFaultWords, useRefusalWords } from "./wording";

/** By field id, which a rename leaves alone. */
export type Values = Record<string, unknown>;

const defaults = (fields: AnyField[]): Values =>
  Object.fromEntries(fields.map((field) => [field.id, field.default]));

/** A blank goes as null, or the server would put back a default that was cleared. */
export function toSend(field: AnyField, value: unknown): unknown {
  if (isTickBox(field)) return value === true;
  return isBlank(value) ? null : value;
}

/** What was entered belongs to a field for as long as that takes the same kind of value. */
const slot = ({ id, type, to }: AnyField) => `${id} ${type} ${to}`;

/** The value without any option that has gone. */
function offered({ type, options }: AnyField, value: unknown): unknown {
  const stays = (picked: unknown) => options.some(({ id }) => id === picked);
  if (Array.isArray(value)) return value.filter(stays);
  return type !== "choice" || stays(value) ? value : null;
}

/**
 * One row being filled in, until it is stored. Mount it anew for the next. The fields may change
 * meanwhile, and so may `untouched`, the values of those in which nothing was entered.
 */
export function useFilling(all: AnyField[], untouched = defaults(all)) {
  const [faultWords, refusalWords] = [useFaultWords(), useRefusalWords()];
  const [key] = useState(randomId);
  const [entered, setEntered] = useState<Values>({});
  const values = { ...untouched };
  for (const field of all) {
    if (slot(field) in entered) values[field.id] = offered(field, entered[slot(field)]);
  }
  const [faults, setFaults] = useState(new Map<string, string>());
  const [state, setState] = useState<{ busy?: boolean; error?: unknown }>({});
  const formRef = useRef<HTMLFormElement>(null);

  function show(found: [slot: string, words: string][]) {
    flushSync(() => setFaults(new Map(found)));
    const first = formRef.current?.querySelector(".ask[data-faulty='true']");
    first?.querySelector<HTMLElement>("input, textarea, select")?.focus({ preventScroll: true });
    first?.scrollIntoView({ block: "center" });
  }

  function refused(error: Refusal, fields: AnyField[]) {
    const found = fields.flatMap((field): [string, string][] => {
      const diagnostic = error.diagnostics?.find(({ path }) => path?.split("/")[2] === field.id);
      return diagnostic ? [[slot(field), refusalWords(diagnostic)]] : [];
    });
    setState({ error: found.length ? undefined : error });
    show(found);
  }

  /** Checks the fields and sends their values. Every try has the same key, so one row results. */
  async function submit(fields: AnyField[], send: (values: Values, key: string) => Promise<void>) {
    if (state.busy) return;
    const sent = Object.fromEntries(fields.map((it) => [it.id, toSend(it, values[it.id])]));
    const found = fields.flatMap((field): [string, string][] => {
      const fault = check(field, sent[field.id]);
      return fault ? [[slot(field), faultWords(field, fault)]] : [];
    });
    show(found);
    if (found.length) return;
    setState({ busy: true });
    await send(sent, key).then(
      () => setState({}),
      (error) => refused(error, fields),
    );
  }

  const bind = (field: AnyField) => ({
    field,
    value: values[field.id] ?? null,
    error: faults.get(slot(field)),
    onChange(value: unknown) {
      setEntered((before) => ({ ...before, [slot(field)]: value }));
      setFaults((before) => new Map([...before].filter(([each]) => each !== slot(field))));
    },
  });

  return { ...state, values, formRef, bind, submit };
}
