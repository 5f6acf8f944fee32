import "./app.css";
import { Info, LayoutList, Lock } from "lucide-react";
import { useState } from "react";
import { caption } from "../../data/fields";
import type { Blueprint } from "../../data/model";
import { online, useDescription } from "../../data/player/bridge";
import { Sheet } from "../../data/player/Sheet";
import { Trouble } from "../../data/player/Trouble";
import type { Description } from "../../data/replies";
import { Button } from "../../ui/Button";
import { EmptyState } from "../../ui/Notice";
import { Loading } from "../../ui/Progress";
import { useCommonStrings } from "../../ui/strings";
import { Tabs } from "../../ui/Tabs";
import { Browser } from "./Browser";
import { AppContext } from "./context";
import { asIn, mainEntities } from "./plan";
import { useStrings } from "./strings";

export function AppPlayer({ blueprint }: { blueprint: Blueprint }) {
  const [t, common] = [useStrings(), useCommonStrings()];
  const { data: app, error, reload } = useDescription();
  return (
    <Sheet doc={blueprint} className="app" untitled={t.untitled}>
      {!online && (
        <p className="sheet-note" role="status">
          <Info />
          {t.offline}
        </p>
      )}
      {blueprint.entities.length === 0 ? (
        <EmptyState icon={LayoutList} title={t.noLists} />
      ) : !online ? (
        <Outline blueprint={blueprint} />
      ) : app ? (
        <Lists app={{ ...app, entities: asIn(blueprint.entities, app.entities) }} />
      ) : error ? (
        <Trouble error={error}>
          <Button onClick={reload}>{common.retry}</Button>
        </Trouble>
      ) : (
        <Loading />
      )}
    </Sheet>
  );
}

function Lists({ app }: { app: Description }) {
  const t = useStrings();
  const [chosen, setChosen] = useState("");
  const mains = mainEntities(app.entities);
  const entity = mains.find(({ id }) => id === chosen) ?? mains[0];
  if (!entity) return <EmptyState icon={Lock} title={t.nothingShared} />;
  const tabs = mains.map((each) => ({ id: each.id, label: caption(each) }));
  return (
    <AppContext value={app}>
      {tabs.length > 1 && (
        <Tabs label={t.lists} tabs={tabs} value={entity.id} onChange={setChosen} />
      )}
      <Browser key={entity.id} entity={entity} />
    </AppContext>
  );
}

/** What the app keeps, for a copy that has no rows. */
function Outline({ blueprint }: { blueprint: Blueprint }) {
  return (
    <ul className="app-rows">
      {blueprint.entities.map((entity) => (
        <li key={entity.id} className="app-row">
          <h2>{caption(entity)}</h2>
          <div className="app-facts">
            {entity.fields.map((field) => (
              <span key={field.id} className="app-chip">
                {caption(field)}
              </span>
            ))}
          </div>
        </li>
      ))}
    </ul>
  );
}
