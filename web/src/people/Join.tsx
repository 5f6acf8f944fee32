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
  const [{ roomName, role, lessonClass }, person] = arrival.data;
  const signOut = () => run(() => api.post("/api/signout").then(arrival.reload));

  const join = (event: FormEvent) => {
    event.preventDefault();
    run(async () => {
      const { roomId } = await api.post("/api/join/{secret}", {
        path: { secret },
        body: { name: person?.name ?? name },
      });
      const lesson = lessonClass ? `?artifact=${lessonClass.artifactId}` : "";
      navigate(`/rooms/${roomId}${lesson}`, "replace");
    });
  };
  return (
    <Doorway>
      <h1>{t.join(lessonClass?.lessonTitle || roomName)}</h1>
      <p className="muted">{lessonClass ? t.classText(lessonClass.name) : t[`${role}Text`]}</p>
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
          {lessonClass ? t.enterClass : t.enter}
        </Button>
        {lessonClass && person?.role === "guest" && (
          <Button variant="ghost" disabled={busy} onClick={signOut}>
            {t.someoneElse(person.name)}
          </Button>
        )}
      </form>
    </Doorway>
  );
}
