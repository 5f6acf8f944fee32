import "./fields.css";
import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { isComposing } from "../../lib/keys";
import { Button, IconButton, Input, Textarea } from "../../ui";
import type { Bound } from "../choices";
import { useStrings } from "./strings";

/** The server's limit on options, key points, roles, issues and a widget's items. */
const MOST_ITEMS = 50;

type Own<Tag extends "input" | "textarea", T> = Omit<ComponentProps<Tag>, "value" | "onChange"> &
  Bound<T> & {
    /** Names a field that is not within a `Field`, and shows while it is empty. */
    label?: string;
  };

/** Text that is stored as it is typed. It grows with its lines. */
export function Words({
  label,
  value,
  onChange,
  className = "",
  ...rest
}: Own<"textarea", string>) {
  return (
    <Textarea
      rows={1}
      aria-label={label}
      placeholder={label}
      className={`lesson-words ${className}`}
      value={value}
      onChange={({ target }) => onChange(target.value)}
      {...rest}
    />
  );
}

/** Holds what is typed until the field is left, for a value that is unfit to store half typed. */
function useDraft({ value, onChange }: Bound<string>) {
  const [draft, setDraft] = useState<string>();
  return {
    value: draft ?? value,
    "data-draft": draft !== undefined,
    onChange: setDraft,
    onBlur({ currentTarget }: { currentTarget: HTMLInputElement | HTMLTextAreaElement }) {
      if (draft !== undefined && draft !== value && currentTarget.validity.valid) onChange(draft);
      setDraft(undefined);
    },
  };
}

export function DraftWords(props: Own<"textarea", string>) {
  return <Words {...props} {...useDraft(props)} />;
}

/** A value that breaks the input's constraints is dropped. */
export function DraftLine({ label, ...props }: Own<"input", string>) {
  const draft = useDraft(props);
  return (
    <Input
      aria-label={label}
      placeholder={label}
      {...props}
      {...draft}
      onChange={({ target }) => draft.onChange(target.value)}
      onKeyDown={(event) =>
        event.key === "Enter" && !isComposing(event.nativeEvent) && draft.onBlur(event)
      }
    />
  );
}

export function DraftNumber({ value, onChange, ...rest }: Own<"input", number>) {
  return (
    <DraftLine
      type="number"
      step="any"
      required
      value={String(value)}
      onChange={(text) => onChange(Number(text))}
      {...rest}
    />
  );
}

/** Binds the fields of a record: `<Words {...field("title")} />`. */
export const fieldsOf =
  <T,>({ value, onChange }: Bound<T>) =>
  <Key extends keyof T>(key: Key): Bound<T[Key]> => ({
    value: value[key],
    onChange: (changed) => onChange({ ...value, [key]: changed }),
  });

interface RowToolsProps {
  index: number;
  count: number;
  /** Fewer than this many may not remain. */
  least?: number;
  onMove(to: number): void;
  onRemove(): void;
  children?: ReactNode;
}

export function RowTools({ index, count, least = 0, onMove, onRemove, children }: RowToolsProps) {
  const t = useStrings();
  return (
    <div className="lesson-row-tools">
      {children}
      <IconButton
        size="small"
        icon={ArrowUp}
        label={t.up}
        disabled={index === 0}
        onClick={() => onMove(index - 1)}
      />
      <IconButton
        size="small"
        icon={ArrowDown}
        label={t.down}
        disabled={index === count - 1}
        onClick={() => onMove(index + 1)}
      />
      <IconButton
        size="small"
        icon={X}
        label={t.drop}
        disabled={count <= least}
        onClick={onRemove}
      />
    </div>
  );
}

interface ListProps<T> extends Bound<T[]> {
  label: string;
  least?: number;
  most?: number;
  /** The button that adds an item, and what it adds. */
  add?: [label: string, blank: () => T];
  /** Each item is a card, and places its own tools. Otherwise it is a line that they follow. */
  cards?: boolean;
  children(item: Bound<T>, index: number, tools: ReactNode): ReactNode;
}

/** Items to edit, reorder, add and remove. */
export function List<T>(props: ListProps<T>) {
  const { label, value: items, onChange, least, most = MOST_ITEMS, add, cards, children } = props;
  const [fresh, setFresh] = useState<number>();
  return (
    <>
      <ol className="lesson-list" data-cards={cards} aria-label={label}>
        {items.map((value, index) => {
          const rest = items.toSpliced(index, 1);
          const item = { value, onChange: (changed: T) => onChange(items.with(index, changed)) };
          const tools = (
            <RowTools
              {...{ index, least, count: items.length }}
              onMove={(to) => onChange(rest.toSpliced(to, 0, value))}
              onRemove={() => onChange(rest)}
            />
          );
          return (
            <li
              key={Object(value).id ?? index}
              ref={index === fresh ? focusField : undefined}
              className={cards ? "card stack tight" : "lesson-line"}
              onFocus={() => setFresh(undefined)}
            >
              {children(item, index, tools)}
              {!cards && tools}
            </li>
          );
        })}
      </ol>
      {add && (
        <AddButton
          disabled={items.length >= most}
          onClick={() => {
            onChange([...items, add[1]()]);
            setFresh(items.length);
          }}
        >
          {add[0]}
        </AddButton>
      )}
    </>
  );
}

export const focusField = (row: HTMLElement | null) =>
  row?.querySelector<HTMLElement>(".input:not(select)")?.focus();

export function AddButton(props: ComponentProps<typeof Button>) {
  return <Button size="small" variant="ghost" icon={Plus} className="lesson-add" {...props} />;
}
