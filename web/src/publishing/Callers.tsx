import { KeyRound } from "lucide-react";
import { type FormEvent, useState } from "react";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { useSession } from "../chat/session";
import { useAction } from "../lib/async";
import { Avatar, Button, ConfirmButton, ErrorNotice, Field, Input, Select } from "../ui";
import { Copyable } from "./Copyable";
import { useStrings } from "./strings";

type Caller = Schemas["Caller"];

interface Reloading {
  onChanged(): Promise<void>;
}

/** Who holds a token for the room's agents, and the form that makes one. */
export function Callers({ callers, onChanged }: Reloading & { callers: Caller[] }) {
  const t = useStrings();
  const { path } = useSession();
  const [name, setName] = useState("");
  const [role, setRole] = useState<Caller["role"]>("guest");
  const [tokens, setTokens] = useState<Record<string, string>>({});
  const { busy, error, run } = useAction();
  const make = (event: FormEvent) => {
    event.preventDefault();
    event.stopPropagation();
    run(async () => {
      const made = await api.post("/api/rooms/{room_id}/callers", { path, body: { name, role } });
      setTokens((before) => ({ ...before, [made.id]: made.token }));
      setName("");
      await onChanged();
    });
  };
  return (
    <section className="stack tight">
      <h3>{t.tokens}</h3>
      {callers.length === 0 && <p className="muted">{t.closed}</p>}
      <form className="publishing-form" onSubmit={make}>
        <Field label={t.name}>
          <Input value={name} onChange={(event) => setName(event.target.value)} />
        </Field>
        <Field label={t.role}>
          <Select value={role} onChange={(event) => setRole(event.target.value as typeof role)}>
            <option value="guest">{t.guest}</option>
            <option value="member">{t.member}</option>
          </Select>
        </Field>
        <Button type="submit" variant="primary" icon={KeyRound} busy={busy} disabled={!name.trim()}>
          {t.make}
        </Button>
      </form>
      <p className="muted small">{t[`${role}Text`]}</p>
      <ErrorNotice error={error} />
      <ul className="stack tight">
        {callers.toReversed().map((caller) => (
          <Holder key={caller.id} caller={caller} token={tokens[caller.id]} onChanged={onChanged} />
        ))}
      </ul>
    </section>
  );
}

function Holder({ caller, token, onChanged }: Reloading & { caller: Caller; token?: string }) {
  const t = useStrings();
  const path = { ...useSession().path, caller_id: caller.id };
  const revoke = () =>
    api.delete("/api/rooms/{room_id}/callers/{caller_id}", { path }).then(onChanged);
  return (
    <li className="card stack tight">
      <div className="row">
        <Avatar name={caller.name} size={28} round />
        <span className="grow truncate">{caller.name}</span>
        <span className="muted">{t[caller.role]}</span>
        <ConfirmButton
          label={t.revoke}
          title={t.revokeTitle(caller.name)}
          text={t.revokeText}
          onConfirm={revoke}
        />
      </div>
      {token && (
        <>
          <Copyable text={token} label={t.tokenOf(caller.name)} action={t.copyToken} />
          <p className="muted small" role="status">
            {t.once}
          </p>
        </>
      )}
    </li>
  );
}
