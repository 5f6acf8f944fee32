import type { ComponentProps } from "react";
import { caption } from "../data/fields";
import { NameInput } from "../modelling/drafts";
import { type Editable, setting } from "../modelling/editable";
import { Field } from "../ui";
import { useStrings } from "./strings";

interface Named {
  id: string;
  name: string;
  label: string;
}

interface NamingProps<T> {
  item: Editable<T>;
  /** It and its neighbours. */
  among: T[];
}

const namesBeside = <T extends Named>({ item, among }: NamingProps<T>) =>
  among.filter(({ id }) => id !== item.value.id).map(({ name }) => name);

/** What people read: the label, or while there is none, the name itself. */
export function Title<T extends Named>({
  item,
  among,
  ...rest
}: NamingProps<T> & Pick<ComponentProps<"input">, "ref" | "aria-label" | "onFocus">) {
  const key = item.value.label ? "label" : "name";
  return (
    <NameInput
      {...rest}
      className="modelling-label"
      value={caption(item.value)}
      taken={key === "name" ? namesBeside({ item, among }) : []}
      onSettle={(title) => item.attempt(setting({ [key]: title } as Partial<T>))}
    />
  );
}

/** The key that a renderer and exports use. Changing it leaves the title as it reads. */
export function KeyName<T extends Named>(props: NamingProps<T>) {
  const t = useStrings();
  const { item } = props;
  const label = caption(item.value);
  return (
    <Field label={t.keyName} hint={t.keyHint}>
      <NameInput
        value={item.value.name}
        taken={namesBeside(props)}
        onSettle={(name) => item.attempt((now) => ({ ...now, name, label: now.label || label }))}
      />
    </Field>
  );
}
