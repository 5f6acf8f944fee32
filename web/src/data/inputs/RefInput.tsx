import { useCallback, useState } from "react";
import { locale } from "../../lib/i18n";
import { rowName } from "../display";
import { isText, titleField } from "../fields";
import type { Query, Row } from "../model";
import { useLive } from "../player/bridge";
import { type Description, PAGE_ROWS, type Page } from "../replies";
import { Menu } from "./choices";
import type { ControlProps } from "./control";
import { useStrings } from "./strings";

/** A menu of another entity's rows, by name. A list too long for one page gets a search box. */
export function RefInput({ query, ...props }: ControlProps & { query: Query }) {
  const t = useStrings();
  const { field, value } = props;
  const [search, setSearch] = useState("");
  const load = useCallback(
    () => candidates(query, field.to, search.trim(), value),
    [query, field.to, search, value],
  );
  const { data, error } = useLive(load);
  const blank = error ? t.unavailable : data?.options.length === 0 ? t.nothingToPick : undefined;
  return (
    <div className="datum-ref">
      {(data?.searchable || search) && (
        <input
          type="search"
          className="input"
          aria-label={t.search}
          placeholder={t.search}
          maxLength={200}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
      )}
      <Menu {...props} options={data?.options ?? []} blank={blank} />
    </div>
  );
}

async function candidates(query: Query, entity: string | null, search: string, chosen: unknown) {
  const { entities } = await query<Description>({ op: "describe" });
  const fields = entities.find((each) => each.id === entity)?.fields ?? [];
  const title = titleField(fields);
  const where = title && search ? { [title.id]: { contains: search } } : {};
  const { rows, next } = await query<Page>({
    op: "list",
    entity,
    where,
    order: ["id"],
    limit: PAGE_ROWS,
  });
  if (typeof chosen === "number" && !rows.some((row) => row.id === chosen)) {
    const found = await query<Page>({ op: "list", entity, where: { id: { eq: chosen } } });
    rows.unshift(...found.rows);
  }
  const option = (row: Row) => ({ id: row.id, label: rowName(fields, row, locale()) });
  return { options: rows.map(option), searchable: Boolean(next && title && isText(title)) };
}
