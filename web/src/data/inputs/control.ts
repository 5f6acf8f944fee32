import type { AnyField } from "../fields";

export interface ControlProps {
  field: AnyField;
  /** As the query API has it, and null for none. What cannot be read as its type stays text. */
  value: unknown;
  onChange(value: unknown): void;
  /** For the element that assistive technology announces. */
  aria: {
    id?: string;
    "aria-label"?: string;
    "aria-labelledby"?: string;
    "aria-describedby"?: string;
    "aria-invalid"?: boolean;
    "aria-required"?: boolean;
  };
}
