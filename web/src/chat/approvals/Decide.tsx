import { MessageSquareText } from "lucide-react";
import { type FormEvent, type MouseEvent, useId, useState } from "react";
import type { Approval, Ruling } from "../../api/types";
import { Button, IconButton, Input } from "../../ui";
import { Scope } from "./Scope";
import { useStrings } from "./strings";

interface DecideProps extends Pick<Approval, "request"> {
  onRule(ruling: Ruling): void;
}

export function Decide({ request: { kind, title, detail, scope }, onRule }: DecideProps) {
  const t = useStrings();
  const [note, setNote] = useState<string>();
  const scopeId = useId();
  // The second half of a double click may land on the card that came next.
  const rule = (decision: Ruling["decision"]) => (event: MouseEvent) =>
    event.detail < 2 && onRule({ decision });
  const same = kind === "execute" && scope && (detail || title).startsWith(scope);
  const covered = same ? t.sameCommand : kind === "edit" && t.folderEdits;

  function deny(event: FormEvent) {
    event.preventDefault();
    onRule({ decision: "deny", note });
  }

  if (note !== undefined)
    return (
      <form className="row approval-buttons" onSubmit={deny}>
        <Input
          autoFocus
          className="approval-reason"
          aria-label={t.reason}
          placeholder={t.reason}
          maxLength={2000}
          value={note}
          onChange={(event) => setNote(event.target.value)}
        />
        <Button type="submit" variant="danger">
          {t.deny}
        </Button>
        <Button variant="ghost" onClick={() => setNote(undefined)}>
          {t.back}
        </Button>
      </form>
    );
  return (
    <>
      <div className="row approval-buttons">
        <Button variant="primary" onClick={rule("once")}>
          {t.once}
        </Button>
        {scope && (
          <Button aria-describedby={scopeId} onClick={rule("always")}>
            {t.always}
          </Button>
        )}
        <span className="approval-deny">
          <Button onClick={rule("deny")}>{t.deny}</Button>
          <IconButton
            variant="secondary"
            icon={MessageSquareText}
            label={t.denyWithReason}
            onClick={() => setNote("")}
          />
        </span>
      </div>
      {scope && (
        <p id={scopeId} className="muted small">
          {t.covers} {covered || <Scope scope={scope} />}
        </p>
      )}
    </>
  );
}
