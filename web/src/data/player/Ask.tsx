import { CircleAlert } from "lucide-react";
import { useId } from "react";
import { type AnyField, caption, isTickBox } from "../fields";
import { FieldInput } from "../inputs/FieldInput";
import { query } from "./bridge";

interface AskProps {
  field: AnyField;
  value: unknown;
  error?: string;
  onChange(value: unknown): void;
}

/** A field's label, help, control and fault. */
export function Ask(props: AskProps) {
  const { field, error } = props;
  const id = useId();
  const help = "help" in field && field.help;
  const box = isTickBox(field);
  const required = field.required && !box;
  const aria = {
    id,
    "aria-labelledby": `${id}-label`,
    "aria-describedby": [help && `${id}-help`, error && `${id}-fault`].filter(Boolean).join(" "),
    "aria-required": required,
  };
  return (
    <div className="ask" data-box={box} data-faulty={Boolean(error)}>
      <label htmlFor={id} dir="auto">
        <span id={`${id}-label`}>{caption(field)}</span>
        {required && (
          <span className="ask-required" aria-hidden>
            {"\u00a0*"}
          </span>
        )}
      </label>
      {help && (
        <p id={`${id}-help`} className="ask-help" dir="auto">
          {help}
        </p>
      )}
      <FieldInput {...props} query={query} aria={aria} />
      {error && (
        <p id={`${id}-fault`} className="ask-fault">
          <CircleAlert />
          {error}
        </p>
      )}
    </div>
  );
}
