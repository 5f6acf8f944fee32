import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useRefusalWords } from "./wording";

/** Shows nothing without an error. */
export function Trouble({ error, children }: { error: unknown; children?: ReactNode }) {
  const words = useRefusalWords();
  if (!error) return null;
  return (
    <div className="notice" data-tone="danger" role="alert">
      <CircleAlert />
      <p className="grow">{words(error)}</p>
      {children}
    </div>
  );
}
