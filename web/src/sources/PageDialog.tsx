import type { Citation } from "../lesson/model";

/** The cited page of a stored source. Open it with `useDialog`. */
export default function PageDialog({ citation }: { citation: Citation; onClose(): void }) {
  return <div>{citation.name}</div>;
}
