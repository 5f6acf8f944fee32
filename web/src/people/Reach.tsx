import { type FormEvent, useState } from "react";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { useAction } from "../lib/async";
import { Button, ErrorNotice, Field, Input, Select, Switch, useCommonStrings } from "../ui";
import { useStrings } from "./strings";

interface ReachProps {
  sharing: Schemas["ShareState"];
  onChanged(): Promise<void>;
}

/** The Share switch: from where the server can be reached. It holds for every room. */
export function Reach({ sharing, onChanged }: ReachProps) {
  const t = useStrings();
  const common = useCommonStrings();
  const { network, address, addresses, publicUrl } = sharing;
  const [typed, setTyped] = useState(publicUrl ?? "");
  const { busy, error, run } = useAction();
  const change = (to: Schemas["Sharing"]) =>
    run(() =>
      api.put("/api/admin/share", { body: { network, address, publicUrl, ...to } }).then(onChanged),
    );
  const name = (event: FormEvent) => {
    event.preventDefault();
    change({ publicUrl: typed.trim() || null });
  };
  return (
    <section className="card stack">
      <Switch
        label={t.network}
        hint={t.networkText}
        checked={network}
        disabled={busy}
        onChange={(on) => change({ network: on, address: null })}
      />
      {network && addresses.length > 1 && (
        <Field label={t.networkAddress}>
          <Select
            value={address ?? addresses[0]}
            onChange={(event) => change({ address: event.target.value })}
          >
            {addresses.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </Select>
        </Field>
      )}
      <details className="disclosure" open={Boolean(publicUrl)}>
        <summary>{t.usePublic}</summary>
        <form onSubmit={name}>
          <Field label={t.publicAddress} hint={t.publicHint}>
            <div className="row">
              <Input
                type="url"
                placeholder="https://room.example.com"
                value={typed}
                onChange={(event) => setTyped(event.target.value)}
              />
              <Button type="submit" disabled={busy || typed === (publicUrl ?? "")}>
                {common.save}
              </Button>
            </div>
          </Field>
        </form>
      </details>
      <ErrorNotice error={error} />
    </section>
  );
}
