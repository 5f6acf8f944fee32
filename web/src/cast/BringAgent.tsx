import { Catalog, Tile } from "../agents/Catalog";
import { castSetup, useRoster } from "../agents/roster";
import { whereabouts } from "../agents/SetupCard";
import { useRoom } from "../chat/session";
import { useAction } from "../lib/async";
import type { Closable } from "../shell/dialogs";
import { Link } from "../shell/router";
import { Dialog, ErrorNotice, Loading } from "../ui";
import { useStrings } from "./strings";

/** Casts an agent that is set up already, or sets one up for this room. */
export default function BringAgent({ onClose }: Closable) {
  const t = useStrings();
  const room = useRoom((state) => state.room);
  const { setups, kinds, error, reload } = useRoster();
  const casting = useAction();
  const spare = setups?.filter(({ id }) => !room.cast.some(({ setup }) => setup === id)) ?? [];
  return (
    <Dialog title={t.bring} size="wide" onClose={onClose}>
      <ErrorNotice error={error} onRetry={reload} />
      <ErrorNotice error={casting.error} />
      {!kinds && !error && <Loading />}
      {kinds && (
        <Catalog kinds={kinds} roomId={room.id} onAdded={onClose}>
          {spare.length > 0 && (
            <section className="stack tight" inert={casting.busy}>
              <h3>{t.setUpAlready}</h3>
              <ul className="agents-tiles">
                {spare.map((setup) => (
                  <li key={setup.id}>
                    <Tile
                      look={kinds.find(({ name }) => name === setup.type)}
                      title={setup.name}
                      label={t.castHere(setup.name)}
                      text={whereabouts(setup)}
                      onAdd={() => casting.run(() => castSetup(setup, room.id).then(onClose))}
                    />
                  </li>
                ))}
              </ul>
            </section>
          )}
        </Catalog>
      )}
      <p>
        <Link href="/agents">{t.manage}</Link>
      </p>
    </Dialog>
  );
}
