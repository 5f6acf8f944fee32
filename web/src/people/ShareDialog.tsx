import { Plus, UserMinus } from "lucide-react";
import { useCallback, useState } from "react";
import { api } from "../api/client";
import type { Person, Schemas } from "../api/types";
import { useRoom, useSession } from "../chat/session";
import { useAction, useLoad } from "../lib/async";
import type { Closable } from "../shell/dialogs";
import {
  Avatar,
  Badge,
  Button,
  Dialog,
  ErrorNotice,
  FormDialog,
  IconButton,
  Loading,
  Notice,
  useCommonStrings,
} from "../ui";
import { LinkCard } from "./LinkCard";
import { Reach } from "./Reach";
import { RevokeButton } from "./RevokeButton";
import { useStrings } from "./strings";

export default function ShareDialog({ onClose }: Closable) {
  const t = useStrings();
  const { path } = useSession();
  const name = useRoom((state) => state.room.name);
  const present = useRoom((state) => state.present);
  const load = useCallback(async () => {
    const [sharing, links, people] = await Promise.all([
      api.get("/api/admin/share"),
      api.get("/api/rooms/{room_id}/invitations", { path }),
      api.get("/api/rooms/{room_id}/people", { path }),
    ]);
    return { sharing, links, people };
  }, [path, present]);
  const { data, error, reload } = useLoad(load);
  const inviting = useAction();
  const invite = (role: "member" | "guest") => () =>
    inviting.run(() =>
      api.post("/api/rooms/{room_id}/invitations", { path, body: { role } }).then(reload),
    );
  return (
    <Dialog title={t.share(name)} size="wide" onClose={onClose}>
      <ErrorNotice error={error ?? inviting.error} />
      {!data && !error && <Loading />}
      {data && (
        <>
          <Reach sharing={data.sharing} onChanged={reload} />
          {data.links.length === 0 && <Address {...data.sharing} />}
          <section className="stack tight">
            <h3>{t.links}</h3>
            <p className="muted">{t.linksText}</p>
            <div className="row share-buttons">
              <Button variant="primary" icon={Plus} onClick={invite("member")}>
                {t.inviteMember}
              </Button>
              <Button icon={Plus} onClick={invite("guest")}>
                {t.inviteGuest}
              </Button>
            </div>
            {data.links.length > 0 && !data.sharing.url && (
              <Notice tone="warning">{t.closed}</Notice>
            )}
            {data.links.toReversed().map((link) => (
              <Invitation key={link.id} link={link} onChanged={reload} />
            ))}
          </section>
          <section className="stack tight">
            <h3>{t.people}</h3>
            <ul className="stack tight">
              {data.people.map((person) => (
                <PersonRow key={person.id} person={person} onChanged={reload} />
              ))}
            </ul>
          </section>
        </>
      )}
    </Dialog>
  );
}

/** It gives way to the first invitation, so that nobody scans the wrong code. */
function Address({ url, qr }: Schemas["ShareState"]) {
  const t = useStrings();
  if (!url || !qr) return null;
  return (
    <LinkCard link={{ url, qr }} label={t.address}>
      <h4>{t.address}</h4>
      <p className="muted">{t.addressText}</p>
    </LinkCard>
  );
}

interface Reloading {
  onChanged(): Promise<void>;
}

function Invitation({ link, onChanged }: Reloading & { link: Schemas["InvitationLink"] }) {
  const t = useStrings();
  return (
    <LinkCard link={link} label={t.link}>
      <div className="row">
        <h4 className="grow">{link.className ? t.classLink(link.className) : t[link.role]}</h4>
        <RevokeButton link={link} onRevoked={onChanged} />
      </div>
      <p className="muted">{t[`${link.role}Text`]}</p>
    </LinkCard>
  );
}

function PersonRow({ person, onChanged }: Reloading & { person: Person }) {
  const t = useStrings();
  const common = useCommonStrings();
  const path = { ...useSession().path, person_id: person.id };
  const here = useRoom((state) => state.present.some(({ id }) => id === person.id));
  const [asking, setAsking] = useState(false);
  const remove = () =>
    api.delete("/api/rooms/{room_id}/people/{person_id}", { path }).then(onChanged);
  return (
    <li className="row">
      <Avatar name={person.name} size={28} round />
      <span className="truncate">{person.name}</span>
      {here && <Badge tone="success">{t.here}</Badge>}
      <span className="grow" />
      <span className="muted">{t[person.role]}</span>
      {person.role !== "owner" && (
        <IconButton
          size="small"
          icon={UserMinus}
          label={t.removePerson(person.name)}
          onClick={() => setAsking(true)}
        />
      )}
      {asking && (
        <FormDialog
          danger
          title={t.removePerson(person.name)}
          submitLabel={common.remove}
          onSubmit={remove}
          onClose={() => setAsking(false)}
        >
          <p className="muted">{t.removeText}</p>
        </FormDialog>
      )}
    </li>
  );
}
