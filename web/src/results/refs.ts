import { rowName } from "../data/display";
import type { DataField, Query } from "../data/model";
import type { Described, Page } from "../data/replies";

/** What to call the rows that a `ref` points to, by their ids. At most a page of them. */
export async function refNames(
  { query, tables }: { query: Query; tables: Described[] },
  field: DataField,
  values: unknown[],
  language: string,
): Promise<Map<unknown, string>> {
  const target = tables.find(({ id }) => id === field.to);
  const ids = [...new Set(values)].filter((id) => id != null);
  if (!target || ids.length === 0) return new Map();
  const where = { id: { in: ids } };
  const { rows } = await query<Page>({ op: "list", entity: target.name, where, limit: ids.length });
  return new Map(rows.map((row) => [row.id, rowName(target.fields, row, language)]));
}
