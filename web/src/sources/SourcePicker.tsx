import type { Schemas } from "../api/types";

export interface SourcePickerProps {
  value: Schemas["Excerpt"][];
  onChange(excerpts: Schemas["Excerpt"][]): void;
  /** Files that were dropped, to upload at once. */
  files?: File[];
  /** Something is being uploaded or read, so the form should wait. */
  onBusy?(busy: boolean): void;
  /** Offers the first source's title, for a form whose topic is empty. */
  onTitle?(title: string): void;
}

/** Uploads or reuses documents in the open room, and picks their chapters or pages. */
export function SourcePicker({ value }: SourcePickerProps) {
  return <div>{value.length}</div>;
}
