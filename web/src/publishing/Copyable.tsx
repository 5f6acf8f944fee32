import { CopyButton, Input } from "../ui";

export function Copyable({ text, label, action }: Record<"text" | "label" | "action", string>) {
  return (
    <div className="row publishing-copyable">
      <Input readOnly aria-label={label} value={text} onFocus={(event) => event.target.select()} />
      <CopyButton text={text} label={action} />
    </div>
  );
}
