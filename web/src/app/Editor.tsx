import { Plus, Table2, Trash2 } from "lucide-react";
import { useState } from "react";
import { caption } from "../data/fields";
import type { Blueprint, Entity } from "../data/model";
import { randomId } from "../lib/ids";
import { Card, takeFocus } from "../modelling/Card";
import { Desk } from "../modelling/Desk";
import { addedAfter, type Editable, removed, setting, within } from "../modelling/editable";
import { blankField, freeName, MOST } from "../modelling/fields";
import { Sortable } from "../modelling/Sortable";
import { type Modelling, useModelling } from "../modelling/useModelling";
import type { EditorProps } from "../stage/vertical";
import { Button, Switch } from "../ui";
import { Access, HeldAccess, useHeld, type Widening } from "./Access";
import { EntityFields } from "./EntityFields";
import { dropped, mended } from "./entities";
import { KeyName, Title } from "./names";
import { useStrings } from "./strings";

export default function Editor(props: EditorProps<Blueprint>) {
  const t = useStrings();
  const editing = useModelling(props, {
    parts: (app) => app.entities,
    mend: mended,
    loss(asked, after) {
      const gone = dropped(asked, after).map(caption);
      return gone.length ? t.fieldsGone(gone) : undefined;
    },
  });
  const { selected, select } = editing;
  const list = within(editing.root, "entities");
  const { heldAccess: held, heldSeal } = useHeld(props);
  const [fresh, setFresh] = useState<string>();

  function add() {
    const entity: Entity = {
      id: randomId(),
      name: freeName(t.newTable, list.value),
      label: "",
      access: { read: "editor", create: "editor", update: "editor", delete: "editor" },
      once: false,
      fields: [{ ...blankField(), type: "text", name: t.firstField }],
    };
    list.edit(addedAfter(null, [entity]));
    setFresh(entity.id);
    select(entity.id);
  }

  const subject = list.value.find(({ id }) => id === selected);
  return (
    <Desk
      label={t.appEditor}
      askLabel={t.ask}
      editing={editing}
      subject={subject && caption(subject)}
      notices={<HeldAccess {...props} held={held} seal={heldSeal} />}
    >
      <Sortable label={t.tables} className="modelling-cards" list={list} titleOf={caption}>
        {(entity, grip) => (
          <Card
            icon={Table2}
            title={caption(entity.value)}
            summary={entity.value.fields.map(caption).join(", ")}
            grip={grip}
            open={entity.value.id === selected}
            onOpen={() => select(entity.value.id)}
            top={
              <Title
                ref={entity.value.id === fresh ? takeFocus : undefined}
                aria-label={t.tableTitle}
                item={entity}
                among={list.value}
                onFocus={() => setFresh(undefined)}
              />
            }
          >
            <Table {...{ entity, editing, held }} />
          </Card>
        )}
      </Sortable>
      <Button
        variant="ghost"
        icon={Plus}
        className="modelling-add"
        disabled={list.value.length >= MOST.entities}
        onClick={add}
      >
        {t.addTable}
      </Button>
    </Desk>
  );
}

interface TableProps {
  entity: Editable<Entity>;
  editing: Modelling<Blueprint>;
  held: Widening[];
}

function Table({ entity, editing, held }: TableProps) {
  const t = useStrings();
  const list = within(editing.root, "entities");
  const { id, once, fields } = entity.value;
  const refs = fields.filter(({ to }) => to).map(caption);
  async function remove() {
    if (await list.propose(removed(id), { entity: id })) editing.select(null);
  }
  return (
    <>
      <div className="modelling-box">
        <EntityFields entity={entity} entities={list.value} query={editing.query} />
      </div>
      <Access entity={entity} held={held} />
      <Switch
        label={refs.length ? t.oncePer(refs) : t.once}
        hint={t.onceHint}
        checked={once}
        onChange={(once) => entity.edit(setting({ once }))}
      />
      <KeyName item={entity} among={list.value} />
      <footer className="modelling-foot">
        <div className="modelling-actions">
          <Button size="small" variant="ghost" icon={Trash2} onClick={remove}>
            {t.removeTable}
          </Button>
        </div>
      </footer>
    </>
  );
}
