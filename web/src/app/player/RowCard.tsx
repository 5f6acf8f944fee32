import { ChevronDown, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { display } from "../../data/display";
import { caption, isBlank, titleField } from "../../data/fields";
import type { DataField } from "../../data/model";
import { Trouble } from "../../data/player/Trouble";
import type { Described } from "../../data/replies";
import { useAction } from "../../lib/async";
import { locale } from "../../lib/i18n";
import { Button, IconButton } from "../../ui/Button";
import { useCommonStrings } from "../../ui/strings";
import { may, useApp, write } from "./context";
import { Fact } from "./Fact";
import type { Link } from "./plan";
import { RowDialog } from "./RowDialog";
import type { Entry } from "./related";
import { useStrings } from "./strings";
import { Tick, Vote } from "./toggles";

interface RowCardProps {
  entity: Described;
  entry: Entry;
  within?: string;
  fresh: boolean;
  /** Draws the rows that point at this one. */
  below(link: Link): ReactNode;
}

export function RowCard({ entity, entry, within, fresh, below }: RowCardProps) {
  const [t, common] = [useStrings(), useCommonStrings()];
  const app = useApp();
  const { row, names, votes, children } = entry;
  const [doing, setDoing] = useState<"edit" | "delete">();
  const [opened, setOpened] = useState<string>();
  const { error, busy, run } = useAction();

  const words = (field: DataField) =>
    names.get(field.id) ?? display(field, row[field.name], locale());
  const fields = entity.fields.filter(({ id }) => id !== within);
  const filled = fields.filter(({ name, type }) => type !== "boolean" && !isBlank(row[name]));
  const title = titleField(filled) ?? filled[0];
  const name = title ? words(title) : `#${row.id}`;
  const rest = filled.filter((field) => field !== title);
  const editable = may(app, "update", entity, row);
  const key = ({ entity, field }: Link) => `${entity.id} ${field.id}`;
  const open = children.find((link) => key(link) === opened);

  return (
    <li ref={fresh ? reveal : undefined} className="app-row" data-fresh={fresh}>
      <div className="app-row-main">
        {votes.map((vote) => (
          <Vote
            key={key(vote)}
            vote={vote}
            row={row}
            name={name}
            several={votes.length > 1}
            run={run}
          />
        ))}
        <div className="grow">
          <div className="app-row-head">
            <h2 dir="auto" data-long={title?.type === "longtext"}>
              {name}
            </h2>
            {editable && fields.length > 0 && (
              <IconButton
                icon={Pencil}
                label={t.edit(brief(name))}
                onClick={() => setDoing("edit")}
              />
            )}
            {may(app, "delete", entity, row) && (
              <IconButton
                icon={Trash2}
                label={t.delete(brief(name))}
                onClick={() => setDoing("delete")}
              />
            )}
          </div>
          <div className="app-facts">
            {rest.map((field) => (
              <Fact key={field.id} field={field} value={row[field.name]} words={words(field)} />
            ))}
          </div>
          <div className="app-facts">
            {fields
              .filter(({ type }) => type === "boolean")
              .map((field) => (
                <Tick
                  key={field.id}
                  entity={entity}
                  field={field}
                  row={row}
                  disabled={!editable}
                  run={run}
                />
              ))}
            {children.map((link) => (
              <button
                key={key(link)}
                type="button"
                className="app-expand"
                aria-expanded={link === open}
                onClick={() => setOpened(link === open ? undefined : key(link))}
              >
                {caption(link.entity)}
                {children.some((other) => other !== link && other.entity.id === link.entity.id) &&
                  ` (${caption(link.field)})`}{" "}
                {link.count ? <b>{link.count}</b> : null}
                <ChevronDown />
              </button>
            ))}
          </div>
        </div>
      </div>
      {doing === "delete" && (
        <fieldset
          className="app-confirm"
          aria-label={t.sure}
          onKeyDown={(event) => event.key === "Escape" && setDoing(undefined)}
        >
          <span className="grow">{t.sure}</span>
          <Button autoFocus onClick={() => setDoing(undefined)}>
            {common.cancel}
          </Button>
          <Button
            variant="danger"
            busy={busy}
            onClick={() =>
              run(() => write("delete", entity, { id: row.id })).then(() => setDoing(undefined))
            }
          >
            {common.delete}
          </Button>
        </fieldset>
      )}
      <Trouble error={error} />
      {open && <div key={opened}>{below(open)}</div>}
      {doing === "edit" && (
        <RowDialog
          entity={entity}
          title={t.edit(brief(name))}
          row={row}
          onClose={() => setDoing(undefined)}
        />
      )}
    </li>
  );
}

const brief = (name: string) => (name.length > 60 ? `${[...name].slice(0, 50).join("")}…` : name);

const reveal = (element: HTMLElement | null) => void element?.scrollIntoView({ block: "nearest" });
