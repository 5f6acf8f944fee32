import { LogOut, Smartphone } from "lucide-react";
import { type FormEvent, useState } from "react";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { useAction } from "../lib/async";
import { useStore } from "../lib/store";
import { Button, ErrorNotice, Field, Input, useCommonStrings } from "../ui";
import { LinkCard } from "./LinkCard";
import { me } from "./me";
import { useStrings } from "./strings";

export function NameForm() {
  const t = useStrings();
  const common = useCommonStrings();
  const saved = useStore(me)?.name;
  const [name, setName] = useState(saved ?? "");
  const { busy, error, run } = useAction();
  const rename = (event: FormEvent) => {
    event.preventDefault();
    run(() => api.patch("/api/me", { body: { name } }).then(me.set));
  };
  return (
    <form className="stack tight" onSubmit={rename}>
      <Field label={t.yourName} hint={t.nameHint}>
        <div className="row">
          <Input required value={name} onChange={(event) => setName(event.target.value)} />
          <Button type="submit" busy={busy} disabled={name.trim() === saved}>
            {common.save}
          </Button>
        </div>
      </Field>
      <ErrorNotice error={error} />
    </form>
  );
}

/** Signing in somewhere else, and out here. */
export function Devices() {
  const t = useStrings();
  const [link, setLink] = useState<Schemas["DeviceLink"]>();
  const { error, run } = useAction();
  const makeLink = () => api.post("/api/signin-links", { query: { shared: true } }).then(setLink);
  const signOut = () => api.post("/api/signout").then(() => me.set(null));
  return (
    <>
      <div className="row share-buttons">
        <Button icon={Smartphone} onClick={() => run(makeLink)}>
          {t.otherDevice}
        </Button>
        <Button icon={LogOut} variant="ghost" onClick={() => run(signOut)}>
          {t.signOut}
        </Button>
      </div>
      <ErrorNotice error={error} />
      {link && (
        <LinkCard link={link} label={t.otherDevice}>
          <p className="muted">{t.otherDeviceText}</p>
        </LinkCard>
      )}
    </>
  );
}
