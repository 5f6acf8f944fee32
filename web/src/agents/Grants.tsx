import { api } from "../api/client";
import { useLoad } from "../lib/async";
import { ErrorNotice, Field, Select, Switch } from "../ui";
import type { Draft } from "./draft";
import { useStrings } from "./formStrings";

type Granting = Pick<Draft, "openTo" | "granted">;

interface GrantsProps {
  /** Only then can it be opened to guests. */
  remote: boolean;
  value: Granting;
  onChange(change: Partial<Granting>): void;
}

const loadMembers = () => api.get("/api/admin/members");

export function Grants({ remote, value: { openTo, granted }, onChange }: GrantsProps) {
  const t = useStrings();
  const { data: members, error, reload } = useLoad(loadMembers);
  const grant = (id: string, on: boolean) =>
    onChange({ granted: on ? [...granted, id] : granted.filter((each) => each !== id) });
  return (
    <div className="stack tight">
      <Field label={t.whoMayUse} hint={t.whoMayUseHint}>
        <Select
          value={openTo}
          onChange={({ target }) => onChange({ openTo: target.value as Granting["openTo"] })}
        >
          <option value="granted">{members?.length ? t.granted : t.onlyMe}</option>
          <option value="members">{t.members}</option>
          {remote && <option value="everyone">{t.everyone}</option>}
        </Select>
      </Field>
      <ErrorNotice error={error} onRetry={reload} />
      {openTo === "granted" &&
        members?.map(({ id, name }) => (
          <Switch
            key={id}
            label={name}
            checked={granted.includes(id)}
            onChange={(on) => grant(id, on)}
          />
        ))}
    </div>
  );
}
