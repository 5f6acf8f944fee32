import { useCallback, useMemo } from "react";
import type { Artifact } from "../api/types";
import type { DataField, Entity, Query } from "../data/model";
import type { Counted, Described, Description } from "../data/replies";
import { artifactQuery } from "../frames/queries";
import { useDataChanges } from "../frames/useDataChanges";
import { useLive } from "./useLive";

/** An entity as it is described to an editor. */
export interface Table extends Described {
  /** In force, which is less than the model's while a widening waits for a person. */
  access: Entity["access"];
  /** The names of fields that were removed. */
  archived: string[];
  /** By field id. Older rows may still hold them. */
  archivedOptions: Record<string, DataField["options"] | undefined>;
}

/** The field with every option that a row may hold, so that each has its label. */
export function asStored({ archivedOptions }: Table, field: DataField): DataField {
  const removed = field.options.length > 0 && archivedOptions[field.id];
  return Array.isArray(removed) ? { ...field, options: [...field.options, ...removed] } : field;
}

export interface Collection {
  query: Query;
  /** Rises when rows change. */
  changes: number;
  modelVersion: number;
  tables: Table[];
  /** By entity id. */
  counts: Record<string, number | undefined>;
}

export const describe = (query: Query) =>
  query<Omit<Description, "entities"> & { entities: Table[] }>({ op: "describe" });

/** An artifact's entities and how many rows each has, kept up to date. */
export function useCollection({ id, version }: Artifact) {
  const query = useMemo(() => artifactQuery(id), [id]);
  const changes = useDataChanges(id);
  const model = useLive(
    useCallback(() => describe(query), [query]),
    version,
  );
  const tables = model.data?.entities;
  const counted = useLive(
    useCallback(async () => {
      const counting = (tables ?? []).map(async ({ id, name }) => {
        const { count } = await query<Counted>({ op: "count", entity: name });
        return [id, count] as const;
      });
      return Object.fromEntries(await Promise.all(counting));
    }, [query, tables]),
    changes,
  );
  const collection: Collection | undefined = model.data && {
    query,
    changes,
    modelVersion: model.data.modelVersion,
    tables: model.data.entities,
    counts: counted.data ?? {},
  };
  return { collection, error: model.error ?? counted.error, reload: model.reload };
}
