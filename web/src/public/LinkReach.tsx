import { Globe, Laptop, Wifi } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client";
import { useRights } from "../chat/session";
import { useLoad } from "../lib/async";
import { Reach } from "../people/Reach";
import { ErrorNotice } from "../ui";
import { useStrings } from "./strings";

const ICONS = { computer: Laptop, network: Wifi, internet: Globe };

interface LinkReachProps {
  reach: keyof typeof ICONS;
  onChanged(): Promise<void>;
}

/** From where a public link can be opened, and for the owner, the switch that decides it. */
export function LinkReach({ reach, onChanged }: LinkReachProps) {
  const t = useStrings();
  const { manage } = useRights();
  const local = reach === "computer";
  const [unfolded] = useState(local);
  const Icon = ICONS[reach];
  return (
    <section className="stack tight" aria-label={t.who}>
      <h3>{t.who}</h3>
      <div className="notice" role="status" data-tone={local ? "warning" : "success"}>
        <Icon />
        <div className="grow">
          <p>{t[reach]}</p>
          <p className="muted small">
            {t[`${reach}Text`]} {local && !manage && t.askOwner}
          </p>
        </div>
      </div>
      {manage && (
        <details className="disclosure" open={unfolded}>
          <summary>{t.changeReach}</summary>
          <Sharing onChanged={onChanged} />
        </details>
      )}
    </section>
  );
}

const loadSharing = () => api.get("/api/admin/share");

function Sharing({ onChanged }: Pick<LinkReachProps, "onChanged">) {
  const { data, error, reload } = useLoad(loadSharing);
  if (!data) return <ErrorNotice error={error} onRetry={reload} />;
  return <Reach sharing={data} onChanged={() => reload().then(onChanged)} />;
}
