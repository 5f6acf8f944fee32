import type { Form } from "../data/model";
import { freeName } from "../modelling/fields";
import { withSoundConditions } from "./conditions";

/** The entity that holds a form's answers. */
export const ANSWERS = "answers";

/** With a list, named after `listName`, for each question that lacks its own, and sound conditions. */
export function mended(form: Form, listName: string): Form {
  const lists = [...form.lists];
  for (const { to } of form.fields)
    if (to && !lists.some(({ id }) => id === to))
      lists.push({ id: to, name: freeName(listName, lists) });
  return { ...form, lists, fields: withSoundConditions(form.fields) };
}

/** The questions that mending has left without their conditions. */
export const unconditioned = (before: Form, after: Form) =>
  after.fields.filter(({ showIf }, index) => !showIf && before.fields[index]?.showIf);
