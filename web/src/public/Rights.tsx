import { useCallback } from "react";
import type { Artifact } from "../api/types";
import { caption } from "../data/fields";
import type { Entity } from "../data/model";
import type { Action } from "../data/replies";
import { artifactQuery } from "../frames/queries";
import { useLoad } from "../lib/async";
import { describe } from "../results/collection";
import { useHeldAccess } from "../stage/useHeldAccess";
import { Badge, ErrorNotice, Notice } from "../ui";
import { useStrings } from "./strings";

const ACTIONS: Action[] = ["create", "read", "update", "delete"];

/** What the holder of a public link may do. Those who can add no rows have none of their own. */
function granted(access: Entity["access"], closed: boolean) {
  return ACTIONS.filter((action) => !closed || action === "read").flatMap((action) => {
    const own = access[action] === "creator" && access.create === "anyone";
    return own || access[action] === "anyone" ? [{ action, own }] : [];
  });
}

/** It goes by the access in force, so a widening that awaits a person's approval is not in it. */
export function Rights({ artifact, closed }: { artifact: Artifact; closed: boolean }) {
  const t = useStrings();
  const { id, version } = artifact;
  const held = useHeldAccess(artifact);
  const { data, error, reload } = useLoad(
    useCallback(() => describe(artifactQuery(id)), [id, version, held]),
  );
  if (!data) return <ErrorNotice error={error} onRetry={reload} />;
  const tables = data.entities.map((table) => ({ table, rights: granted(table.access, closed) }));
  return (
    <section className="stack tight" aria-label={t.may}>
      <h3>{t.may}</h3>
      <dl className="publish-rights">
        {tables.map(({ table, rights }) => (
          <div key={table.id}>
            <dt className="truncate">{caption(table)}</dt>
            <dd className="row">
              {rights.map(({ action, own }) => (
                <Badge key={action} tone={own || action === "create" ? "success" : "warning"}>
                  {t[action](own)}
                </Badge>
              ))}
              {!rights.some(({ action }) => action === "read") && <Badge>{t.unseen}</Badge>}
            </dd>
          </div>
        ))}
      </dl>
      {held && <Notice>{t.held}</Notice>}
      {!closed && !held && tables.every(({ rights }) => rights.length === 0) && (
        <Notice tone="warning">{t.nothing}</Notice>
      )}
    </section>
  );
}
