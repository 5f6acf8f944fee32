import { Plus, X } from "lucide-react";
import { randomId } from "../lib/ids";
import { Button, IconButton, Input, useCommonStrings } from "../ui";
import type { Secret } from "./draft";
import { useStrings } from "./formStrings";

export const VERBATIM = { spellCheck: false, autoCapitalize: "off", autoComplete: "off" };

interface SecretsFieldProps {
  of: "env" | "headers";
  rows: Secret[];
  onChange(rows: Secret[]): void;
}

export function SecretsField({ of, rows, onChange }: SecretsFieldProps) {
  const t = useStrings();
  const common = useCommonStrings();
  const set = (row: Secret, change: Partial<Secret>) =>
    onChange(rows.map((each) => (each === row ? { ...row, ...change } : each)));
  return (
    <fieldset className="agents-group">
      <legend>{t[of]}</legend>
      {rows.map((row) => (
        <div key={row.key} className="row">
          <Input
            {...VERBATIM}
            aria-label={t[`${of}Name`]}
            placeholder={of === "env" ? "API_KEY" : "Authorization"}
            autoFocus={!row.name}
            readOnly={row.saved}
            value={row.name}
            onChange={({ target }) => set(row, { name: target.value })}
          />
          <Input
            type="password"
            autoComplete="new-password"
            aria-label={t.value}
            placeholder={row.value === null ? t.saved : t.value}
            value={row.value ?? ""}
            onChange={({ target }) => set(row, { value: target.value || (row.saved ? null : "") })}
          />
          <IconButton
            icon={X}
            label={common.remove}
            onClick={() => onChange(rows.filter((each) => each !== row))}
          />
        </div>
      ))}
      <div className="row">
        <Button
          size="small"
          icon={Plus}
          onClick={() => onChange([...rows, { key: randomId(), name: "", value: "" }])}
        >
          {t[`${of}Add`]}
        </Button>
        {rows.length > 0 && <p className="muted small">{t.secret}</p>}
      </div>
    </fieldset>
  );
}
