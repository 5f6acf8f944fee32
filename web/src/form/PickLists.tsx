import { Trash2, X } from "lucide-react";
import { type FormEvent, useCallback, useState } from "react";
import type { Form, Query, Question } from "../data/model";
import { PAGE_ROWS, type Page } from "../data/replies";
import { useDataChanges } from "../frames/useDataChanges";
import { Words } from "../lesson/editing/fields";
import { useAction, useLoad } from "../lib/async";
import { randomId } from "../lib/ids";
import { isComposing } from "../lib/keys";
import { DraftInput, NameInput } from "../modelling/drafts";
import { type Editable, member, removed, setting, within } from "../modelling/editable";
import { entriesOf } from "../modelling/fields";
import { Button, ErrorNotice, Field, IconButton, Select, useCommonStrings } from "../ui";
import { ANSWERS } from "./mending";
import { useStrings } from "./strings";

interface PickListProps {
  form: Editable<Form>;
  question: Editable<Question>;
  artifactId: string;
  query: Query;
}

/** The list that a question picks from. Its entries are rows, so they are in no version. */
export function PickList({ form, question, artifactId, query }: PickListProps) {
  const t = useStrings();
  const lists = within(form, "lists");
  const { id, to } = question.value;
  const list = lists.value.find((each) => each.id === to);
  if (!list) return null;
  const pointTo = (to: string) =>
    question.propose(setting({ to, default: null }), { entity: ANSWERS, field: id });
  return (
    <div className="modelling-box">
      <div className="modelling-pair">
        <Field label={t.list}>
          <Select value={list.id} onChange={({ target }) => pointTo(target.value || randomId())}>
            {lists.value.map((each) => (
              <option key={each.id} value={each.id}>
                {each.name}
              </option>
            ))}
            <option value="">{t.newList}</option>
          </Select>
        </Field>
        <Field key={list.id} label={t.listName}>
          <NameInput
            value={list.name}
            taken={lists.value.filter((each) => each !== list).map(({ name }) => name)}
            onSettle={(name) => member(lists, list).attempt(setting({ name }))}
          />
        </Field>
      </div>
      <Entries key={list.id} entity={list.id} artifactId={artifactId} query={query} />
    </div>
  );
}

function Entries({
  entity,
  artifactId,
  query,
}: {
  entity: string;
  artifactId: string;
  query: Query;
}) {
  const t = useStrings();
  const common = useCommonStrings();
  const [pages, setPages] = useState(1);
  const [typed, setTyped] = useState("");
  const changes = useDataChanges(artifactId);
  const load = useCallback(() => firstPages(query, entity, pages), [query, entity, pages, changes]);
  const { data, error, reload } = useLoad(load);
  const action = useAction();
  const write = (request: { op: string; id?: number; values?: object }) =>
    query({ entity, ...request });

  function add(event: FormEvent) {
    event.preventDefault();
    const entries = entriesOf(typed);
    if (action.busy) return;
    setTyped("");
    action.run(async () => {
      try {
        for (; entries.length; entries.shift())
          await write({ op: "create", values: { label: entries[0] } });
      } finally {
        setTyped((since) => [...entries, since].filter(Boolean).join("\n"));
        await reload();
      }
    });
  }

  return (
    <>
      <ul className="modelling-rows modelling-options" aria-label={t.entries}>
        {data?.rows.map(({ id, label }, index) => (
          <li key={id}>
            <div className="grow">
              <DraftInput
                className="modelling-quiet"
                aria-label={t.entry(index + 1)}
                value={String(label)}
                onSettle={(label) =>
                  write({ op: "update", id, values: { label } }).then(
                    () => reload().then(() => undefined),
                    (failure) => failure,
                  )
                }
              />
            </div>
            <IconButton
              size="small"
              icon={X}
              label={t.deleteEntry(String(label))}
              onClick={() => action.run(() => write({ op: "delete", id }).then(reload))}
            />
          </li>
        ))}
      </ul>
      {data?.next && (
        <Button size="small" variant="ghost" onClick={() => setPages(pages + 1)}>
          {common.more}
        </Button>
      )}
      <form className="row" onSubmit={add}>
        <Words
          label={t.newEntries}
          value={typed}
          onChange={setTyped}
          onKeyDown={(event) =>
            event.key === "Enter" &&
            !event.shiftKey &&
            !isComposing(event.nativeEvent) &&
            add(event)
          }
        />
        <Button type="submit" busy={action.busy} disabled={!typed.trim()}>
          {common.add}
        </Button>
      </form>
      <ErrorNotice error={action.error ?? error} />
    </>
  );
}

async function firstPages(query: Query, entity: string, pages: number): Promise<Page> {
  const earlier = pages > 1 ? await firstPages(query, entity, pages - 1) : undefined;
  if (earlier && !earlier.next) return earlier;
  const request = { op: "list", entity, order: ["id"], limit: PAGE_ROWS, after: earlier?.next };
  const { rows, next } = await query<Page>(request);
  return { rows: [...(earlier?.rows ?? []), ...rows], next };
}

export function UnusedLists({ form }: { form: Editable<Form> }) {
  const t = useStrings();
  const lists = within(form, "lists");
  const unused = lists.value.filter(({ id }) => !form.value.fields.some(({ to }) => to === id));
  if (!unused.length) return null;
  return (
    <div className="card stack tight">
      <h3>{t.unusedLists}</h3>
      {unused.map(({ id, name }) => (
        <div key={id} className="row">
          <span className="grow truncate">{name}</span>
          <IconButton
            size="small"
            icon={Trash2}
            label={t.removeList(name)}
            onClick={() => lists.propose(removed(id), { entity: id })}
          />
        </div>
      ))}
    </div>
  );
}
