import "./inputs.css";
import { caption } from "../fields";
import type { Query } from "../model";
import { BooleanInput, ChoiceInput, MultiChoiceInput } from "./choices";
import type { ControlProps } from "./control";
import { RatingInput } from "./RatingInput";
import { RefInput } from "./RefInput";
import { DateInput, NumberInput, TextInput } from "./typed";

interface FieldInputProps extends Omit<ControlProps, "aria"> {
  /** Marks the control as at fault. The caller shows the words. */
  error?: string;
  /** Lists what a `ref` may pick. */
  query: Query;
  /** Ids and descriptions of the caller's own. Without them the field's label names the control. */
  aria?: ControlProps["aria"];
}

/** The control for a value of any type. Its caller draws the label. */
export function FieldInput({ error, query, aria, ...rest }: FieldInputProps) {
  const { field } = rest;
  const props: ControlProps = {
    ...rest,
    aria: {
      "aria-invalid": error ? true : undefined,
      ...(aria ?? { "aria-label": caption(field) }),
    },
  };
  switch (field.type) {
    case "section":
      return null;
    case "integer":
    case "number":
      return <NumberInput {...props} />;
    case "date":
    case "datetime":
      return <DateInput {...props} />;
    case "boolean":
      return <BooleanInput {...props} />;
    case "choice":
      return <ChoiceInput {...props} />;
    case "multichoice":
      return <MultiChoiceInput {...props} />;
    case "rating":
      return <RatingInput {...props} />;
    case "ref":
      return <RefInput {...props} query={query} />;
    default:
      return <TextInput {...props} />;
  }
}
