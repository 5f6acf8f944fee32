import { useState } from "react";
import { api } from "../api/client";
import type { Diagnostic } from "../api/types";

/** What one version's renderer has reported. With `reports`, agents can read it too. */
export function useFaults(artifact_id: string, version: number, reports = false) {
  const [last, setLast] = useState({ of: "", errors: [] as Diagnostic[] });
  const of = `${artifact_id} ${version}`;
  const onErrors = (errors: Diagnostic[]) => {
    setLast({ of, errors });
    if (!reports) return;
    // The viewer has the report on screen already, and can do nothing about losing this copy.
    api
      .post("/api/artifacts/{artifact_id}/renderer-errors", {
        path: { artifact_id },
        body: { version, errors },
      })
      .catch(() => {});
  };
  return { faults: last.of === of ? last.errors : [], onErrors };
}
