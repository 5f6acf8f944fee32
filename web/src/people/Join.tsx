import { type FormEvent, useCallback, useState } from "react";
import { api } from "../api/client";
import { useAction, useLoad } from "../lib/async";
import { Doorway } from "../shell/Doorway";
import { navigate } from "../shell/router";
import { Button, ErrorNotice, Field, Input, Loading } from "../ui";
import { refreshMe } from "./me";
import { useStrings } from "./strings";

export default function Join({ secret }: { secret: string }) {
  const t = useStrings();
  const arrival = useLoad(
    useCallback(
      () => Promise.all([api.get("/api/join/{secret}", { path: { secret } }), refreshMe()]),
      [secret],
    ),
  );
  const [name, setName] = useState("");
  const { busy, error, run } = useAction();
  if (arrival.error)
    return (
      <Doorway>
        <h1>{t.cannotJoin}</h1>
        <ErrorNotice error={arrival.error} />
      </Doorway>
    );
  if (!arrival.data) return <Loading />;
  const [{ roomName, role }, person] = arrival.data;

  const join = (event: FormEvent) => {
    event.preventDefault();
    run(async () => {
      const { roomId } = await api.post("/api/join/{secret}", {
        path: { secret },
        body: { name: person?.name ?? name },
      });
      navigate(`/rooms/${roomId}`, "replace");
    });
  };
  return (
    <Doorway>
      <h1>{t.join(roomName)}</h1>
      <p className="muted">{t[`${role}Text`]}</p>
      <form className="stack" onSubmit={join}>
        <Field label={t.yourName}>
          <Input
            required
            autoFocus
            autoComplete="nickname"
            disabled={Boolean(person)}
            value={person?.name ?? name}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
        <ErrorNotice error={error} />
        <Button type="submit" variant="primary" size="large" busy={busy}>
          {t.enter}
        </Button>
      </form>
    </Doorway>
  );
}
