import type { DataField, Question } from "./model";

const BLANK = { label: "", required: false, unique: false, default: null, min: null, max: null };

/** For tests: a field or a question whose id is its name. */
export const field = (id: string, type: Question["type"], rest: Partial<Question> = {}) =>
  ({
    ...BLANK,
    id,
    name: id,
    type,
    help: "",
    options: [],
    to: null,
    showIf: null,
    ...rest,
  }) as Question & DataField;
