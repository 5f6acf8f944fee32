import { rowName } from "../../data/display";
import type { DataField, Query, Row } from "../../data/model";
import type { Described, Description } from "../../data/replies";
import { locale } from "../../lib/i18n";
import { all, batches, tally, walk } from "./loading";
import { childrenOf, type Link, refs, votesOn } from "./plan";

/** A row, and what other entities say about it. */
export interface Entry {
  row: Row;
  /** Of the rows that it refers to, by field id. */
  names: Map<string, string | undefined>;
  /** `count` is missing where the reader may not see them all. `mine` is the id of their own. */
  votes: (Link & { count?: number; mine?: number })[];
  children: (Link & { count?: number })[];
}

/** Takes a few requests for each relation, however many rows there are. */
export async function relate(query: Query, app: Description, entity: Described, rows: Row[]) {
  const parts = [...batches(rows)].map((batch) => relateBatch(query, app, entity, batch));
  return (await Promise.all(parts)).flat();
}

async function relateBatch(query: Query, app: Description, entity: Described, rows: Row[]) {
  const here = ({ field }: Link) => ({ [field.id]: { in: rows.map((row) => row.id) } });

  async function counted(link: Link) {
    const counts = link.entity.actions.read === "all" && (await tally(query, link, here(link)));
    return (row: Row) => ({ ...link, count: counts ? (counts.get(row.id) ?? 0) : undefined });
  }

  async function voted(link: Link) {
    const where = { ...here(link), createdBy: { eq: app.you } };
    const [count, own] = await Promise.all([
      counted(link),
      link.entity.actions.read ? all(walk(query, { entity: link.entity.id, where })) : [],
    ]);
    const mine = new Map(own.map((vote) => [vote[link.field.name], vote.id]));
    return (row: Row) => ({ ...count(row), mine: mine.get(row.id) });
  }

  async function named(field: DataField) {
    const target = app.entities.find(({ id, actions }) => id === field.to && actions.read);
    const ids = [...new Set(rows.flatMap((row) => row[field.name] ?? []))];
    const request = { entity: field.to, where: { id: { in: ids } } };
    const found = target && ids.length ? await all(walk(query, request)) : [];
    const names = new Map<unknown, string>(
      found.map((row) => [row.id, rowName(target?.fields ?? [], row, locale())]),
    );
    return (row: Row) => [field.id, names.get(row[field.name])] as const;
  }

  const [names, votes, children] = await Promise.all([
    Promise.all(refs(entity).map(named)),
    Promise.all(votesOn(entity, app.entities).map(voted)),
    Promise.all(childrenOf(entity, app.entities).map(counted)),
  ]);
  return rows.map(
    (row): Entry => ({
      row,
      names: new Map(names.map((of) => of(row))),
      votes: votes.map((of) => of(row)),
      children: children.map((of) => of(row)),
    }),
  );
}
