import { Plus } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { caption } from "../../data/fields";
import { query, useLive } from "../../data/player/bridge";
import { Trouble } from "../../data/player/Trouble";
import type { Description } from "../../data/replies";
import { Button } from "../../ui/Button";
import { Loading } from "../../ui/Progress";
import { useCommonStrings } from "../../ui/strings";
import { useApp } from "./context";
import { loadRows, type Wanted } from "./loading";
import type { Link } from "./plan";
import { RowCard } from "./RowCard";
import { RowDialog } from "./RowDialog";
import { relate } from "./related";
import { useStrings } from "./strings";

const STEP = 30;

interface RowsProps extends Omit<Wanted, "size"> {
  /** The field that points at the row above, which need not be repeated. */
  within?: string;
  /** A row that was just added. It is pointed out, wherever the order would put it. */
  added?: number;
  nothing: ReactNode;
}

export function Rows({ within, added, nothing, ...wanted }: RowsProps) {
  const [t, common] = [useStrings(), useCommonStrings()];
  const [size, setSize] = useState(STEP);
  // By value, since each refresh describes the same model in new objects.
  const asked = JSON.stringify([useApp(), { ...wanted, size }]);
  const load = useCallback(async () => {
    const [app, request]: [Description, Wanted] = JSON.parse(asked);
    const { rows, more, partial } = await loadRows(query, request);
    if (added && more && !request.search && !rows.some(({ id }) => id === added)) {
      const where = { ...request.where, id: { eq: added } };
      rows.unshift(...(await loadRows(query, { ...request, where, order: "id" })).rows);
    }
    return { entries: await relate(query, app, request.entity, rows), more, partial };
  }, [asked, added]);
  const { data, error, reload } = useLive(load);
  return (
    <>
      <Trouble error={error}>
        <Button onClick={reload}>{common.retry}</Button>
      </Trouble>
      {!data && !error && !within && <Loading />}
      {data?.entries.length === 0 && nothing}
      {data?.partial && <p className="muted small">{t.partial}</p>}
      <ul className="app-rows">
        {data?.entries.map((entry) => (
          <RowCard
            key={entry.row.id}
            entity={wanted.entity}
            entry={entry}
            within={within}
            fresh={entry.row.id === added}
            below={(link) => <ChildRows link={link} parent={entry.row.id} />}
          />
        ))}
      </ul>
      {data?.more && (
        <Button className="app-more" onClick={() => setSize(size + STEP)}>
          {t.showMore}
        </Button>
      )}
    </>
  );
}

function ChildRows({ link: { entity, field }, parent }: { link: Link; parent: number }) {
  const t = useStrings();
  const [adding, setAdding] = useState(false);
  const [added, setAdded] = useState<number>();
  const title = t.addTo(caption(entity));
  return (
    <section className="app-children" aria-label={caption(entity)}>
      {entity.actions.read ? (
        <Rows
          entity={entity}
          where={{ [field.id]: { eq: parent } }}
          search=""
          order="id"
          within={field.id}
          added={added}
          nothing={<p className="muted">{t.empty}</p>}
        />
      ) : (
        <p className="muted" role="status">
          {added ? t.added : t.unlisted}
        </p>
      )}
      {entity.actions.create && (
        <Button variant="ghost" icon={Plus} onClick={() => setAdding(true)}>
          {title}
        </Button>
      )}
      {adding && (
        <RowDialog
          entity={entity}
          title={title}
          fixed={{ [field.id]: parent }}
          onSaved={setAdded}
          onClose={() => setAdding(false)}
        />
      )}
    </section>
  );
}
