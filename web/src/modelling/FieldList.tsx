import { ChevronDown, Copy, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { type AnyField, caption } from "../data/fields";
import { Button, IconButton, Switch } from "../ui";
import { Card } from "./Card";
import { type Editable, setting } from "./editable";
import { hasOptions } from "./fields";
import { KIND_ICONS, KindPicker } from "./KindPicker";
import { Options } from "./Options";
import { Settings } from "./Settings";
import { Sortable } from "./Sortable";
import { useKindNames, useStrings } from "./strings";
import type { Fielding } from "./useFields";

/** What a form or an app puts in a field's card beside what every field has. */
export interface Extras {
  title: ReactNode;
  /** Above the options, below them, and among the further settings. */
  above?: ReactNode;
  below?: ReactNode;
  setting: ReactNode;
  /** Follows the type's name while the card is shut. */
  note?: string;
}

interface FieldListProps<F extends AnyField> {
  label: string;
  addLabel: string;
  fields: Fielding<F>;
  allows?(order: F[]): boolean;
  extras(field: Editable<F>): Extras;
}

export function FieldList<F extends AnyField>({ fields, extras, ...props }: FieldListProps<F>) {
  return (
    <>
      <Sortable
        label={props.label}
        className="modelling-cards"
        list={fields.list}
        titleOf={caption}
        allows={props.allows}
      >
        {(field, grip) => <FieldCard {...{ field, fields, grip }} {...extras(field)} />}
      </Sortable>
      <KindPicker
        kinds={fields.kinds}
        onPick={(type) => fields.add(type, null)}
        trigger={(trigger) => (
          <Button variant="ghost" icon={Plus} className="modelling-add" {...trigger}>
            {props.addLabel}
          </Button>
        )}
      />
    </>
  );
}

interface FieldCardProps<F extends AnyField> extends Extras {
  field: Editable<F>;
  fields: Fielding<F>;
  grip: ReactNode;
}

function FieldCard<F extends AnyField>({ field, fields, grip, ...extras }: FieldCardProps<F>) {
  const t = useStrings();
  const names = useKindNames();
  const { id, type, required, options } = field.value;
  const any = field as unknown as Editable<AnyField>;
  const asks = type !== "section";
  const summary = [names[type], extras.note, options.map(({ label }) => label).join(", ")];
  return (
    <Card
      icon={KIND_ICONS[type]}
      title={caption(field.value)}
      summary={summary.filter(Boolean).join(" · ")}
      heading={!asks}
      required={required}
      grip={grip}
      open={id === fields.selected}
      onOpen={() => fields.select(id)}
      top={extras.title}
    >
      {extras.above}
      {hasOptions(type) && <Options field={any} entity={fields.entity} />}
      {extras.below}
      {asks && (
        <details className="disclosure">
          <summary>{t.moreSettings}</summary>
          <Settings key={type} field={any} query={fields.query}>
            {extras.setting}
          </Settings>
        </details>
      )}
      <footer className="modelling-foot">
        {asks && (
          <KindPicker
            kinds={fields.kinds.filter((kind) => kind !== "section")}
            current={type}
            onPick={(kind) => fields.retype(field, kind)}
            trigger={(trigger) => (
              <Button
                size="small"
                icon={KIND_ICONS[type]}
                aria-label={t.type(names[type])}
                {...trigger}
              >
                {names[type]}
                <ChevronDown />
              </Button>
            )}
          />
        )}
        <div className="modelling-actions">
          {asks && (
            <Switch
              label={t.required}
              checked={required}
              onChange={(required) => any.edit(setting({ required }))}
            />
          )}
          <IconButton
            size="small"
            icon={Copy}
            label={t.duplicate}
            onClick={() => fields.duplicate(field.value)}
          />
          <IconButton
            size="small"
            icon={Trash2}
            label={t.remove}
            onClick={() => fields.remove(field.value)}
          />
        </div>
      </footer>
    </Card>
  );
}
