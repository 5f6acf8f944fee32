import { Circle, Square, X } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, useState } from "react";
import type { AnyField } from "../data/fields";
import { AddButton } from "../lesson/editing/fields";
import { isComposing } from "../lib/keys";
import { IconButton, Input, toast } from "../ui";
import { takeFocus } from "./Card";
import { addedAfter, type Editable, live, within } from "./editable";
import { entriesOf, MOST, newOption, type Option, withoutOption } from "./fields";
import { Sortable } from "./Sortable";
import { useStrings } from "./strings";

/** Enter adds an option, Backspace removes an empty one, and a pasted list becomes several. */
export function Options({ field, entity }: { field: Editable<AnyField>; entity: string }) {
  const t = useStrings();
  const list = within(field, "options");
  const options = list.value;
  const [wanted, focus] = useState<string>();
  const Mark = field.value.type === "choice" ? Circle : Square;

  function add(after?: string, labels = [t.option(options.length + 1)], first?: Option) {
    if (options.length + labels.length > MOST.options) return toast.info(t.most(MOST.options));
    const added = labels.map(newOption);
    list.edit((now) =>
      addedAfter(after, added)(now.map((each) => (each.id === first?.id ? first : each))),
    );
    if (!first) focus(added[0]?.id);
  }

  async function remove(id: string, index: number) {
    const stake = { entity, field: field.value.id };
    if (await field.propose((now) => withoutOption(now, id), stake))
      focus(options[index ? index - 1 : 1]?.id);
  }

  function onKey(event: KeyboardEvent, { id, label }: Option, index: number) {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === "Enter") add(id);
    if (event.key === "Backspace" && !label && !event.repeat && options.length > 1)
      remove(id, index);
  }

  function onPaste(event: ClipboardEvent<HTMLInputElement>, option: Option) {
    const [first, ...rest] = entriesOf(event.clipboardData.getData("text/plain"));
    if (!rest.length) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    const label = value.slice(0, selectionStart ?? 0) + first + value.slice(selectionEnd ?? 0);
    add(option.id, rest, { ...option, label });
  }

  return (
    <div>
      <Sortable
        label={t.options}
        className="modelling-options"
        list={list}
        titleOf={({ label }) => label}
      >
        {(option, grip, index) => (
          <>
            {grip}
            <Mark className="muted" />
            <Input
              ref={option.value.id === wanted ? takeFocus : undefined}
              className="modelling-quiet"
              aria-label={t.option(index + 1)}
              maxLength={MOST.label}
              value={option.value.label}
              onChange={({ target }) => live(option, "label").onChange(target.value)}
              onFocus={() => focus(undefined)}
              onKeyDown={(event) => onKey(event, option.value, index)}
              onPaste={(event) => onPaste(event, option.value)}
            />
            <IconButton
              size="small"
              icon={X}
              label={t.removeOption(index + 1)}
              disabled={options.length < 2}
              onClick={() => remove(option.value.id, index)}
            />
          </>
        )}
      </Sortable>
      <div className="row modelling-wrap">
        <AddButton onClick={() => add()}>{t.addOption}</AddButton>
        <span className="muted small">{t.pasteHint}</span>
      </div>
    </div>
  );
}
