import type { ChangeEvent, ComponentProps, SyntheticEvent } from "react";
import { Input, Textarea } from "../../ui/Field";
import { wallClock, withOffset } from "../dates";
import { caption } from "../fields";
import type { ControlProps } from "./control";

const VERBATIM = { autoCapitalize: "none", spellCheck: false };
const KEYBOARDS: Record<string, ComponentProps<"input">> = {
  email: { type: "email", autoComplete: "email", ...VERBATIM },
  // With type="url", a page's own validation would refuse an address before it gets its scheme.
  url: { inputMode: "url", autoComplete: "url", placeholder: "https://", ...VERBATIM },
  phone: { type: "tel", autoComplete: "tel" },
};
const OWN_NAME =
  /^((what is |what's )?your (full )?name|full name|name|(你|您)?的?(姓名|名字))\W*$/i;
const BARE_ADDRESS = /^[^\s/:@]+\.[^\s/:@]+(:\d+)?(\/\S*)?$/;

export function TextInput({ field, value, onChange, aria }: ControlProps) {
  const text = String(value ?? "");
  const props = {
    ...aria,
    value: text,
    dir: "auto",
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      onChange(event.target.value || null),
  };
  if (field.type === "longtext") return <Textarea {...props} className="datum-long" />;
  const complete = () => BARE_ADDRESS.test(text.trim()) && onChange(`https://${text.trim()}`);
  return (
    <Input
      {...props}
      autoComplete={"showIf" in field && OWN_NAME.test(caption(field)) ? "name" : undefined}
      {...KEYBOARDS[field.type]}
      onBlur={field.type === "url" ? complete : undefined}
      onKeyDown={(event) => field.type === "url" && event.key === "Enter" && complete()}
    />
  );
}

/** Stands for what the browser keeps to itself, such as half a date. It fits no such type. */
const UNREADABLE = "?";

/** Going from empty to unreadable is no change to the browser, so keys are watched too. */
function reading({ value, onChange }: ControlProps, parse: (text: string) => unknown) {
  const change = ({ currentTarget: input }: SyntheticEvent<HTMLInputElement>) =>
    onChange(input.validity.badInput ? UNREADABLE : input.value ? parse(input.value) : null);
  const onKeyUp = (event: SyntheticEvent<HTMLInputElement>) =>
    event.currentTarget.validity.badInput !== (value === UNREADABLE) && change(event);
  return { onChange: change, onKeyUp };
}

export function NumberInput(props: ControlProps) {
  const { field, value, aria } = props;
  const whole = field.type === "integer";
  // An iPhone's number pads have no minus.
  const unsigned = field.min != null && Number(field.min) >= 0;
  return (
    <Input
      {...aria}
      {...reading(props, Number)}
      type="number"
      className="datum-short"
      inputMode={unsigned ? (whole ? "numeric" : "decimal") : undefined}
      step={whole ? 1 : "any"}
      min={field.min ?? undefined}
      max={field.max ?? undefined}
      value={typeof value === "number" ? value : ""}
      // Scrolling past would change the number.
      onWheel={(event) => event.currentTarget.blur()}
    />
  );
}

export function DateInput(props: ControlProps) {
  const { field, value, aria } = props;
  const timed = field.type === "datetime";
  const shown = (iso: unknown) =>
    typeof iso !== "string" || iso === UNREADABLE ? "" : timed ? wallClock(iso) : iso;
  return (
    <Input
      {...aria}
      {...reading(props, timed ? withOffset : String)}
      type={timed ? "datetime-local" : "date"}
      className="datum-short"
      min={shown(field.min) || undefined}
      // Without a last day, the year takes six digits.
      max={shown(field.max) || (timed ? "9999-12-31T23:59" : "9999-12-31")}
      value={shown(value)}
    />
  );
}
