import { Laptop } from "lucide-react";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { moment } from "../lib/format";
import { Badge, ConfirmButton } from "../ui";
import { useStrings } from "./strings";

interface WorkerCardProps {
  worker: Schemas["WorkerState"];
  onRevoked(): Promise<void>;
}

export function WorkerCard({ worker, onRevoked }: WorkerCardProps) {
  const t = useStrings();
  const { id, name, online, lastSeen, machine, version, agents } = worker;
  const revoke = () =>
    api.delete("/api/admin/workers/{worker_id}", { path: { worker_id: id } }).then(onRevoked);
  const facts = [machine, `Greenroom ${version}`];
  if (lastSeen && !online) facts.unshift(t.lastSeen(moment(lastSeen)));
  return (
    <li className="card worker" aria-label={name}>
      <Laptop />
      <div className="row">
        <h3 className="truncate">{name}</h3>
        <Badge tone={online ? "success" : lastSeen ? "warning" : "neutral"}>
          {online ? t.online : lastSeen ? t.offline : t.neverJoined}
        </Badge>
        <span className="grow" />
        <ConfirmButton
          label={t.revoke}
          title={t.revokeTitle(name)}
          text={t.revokeText}
          onConfirm={revoke}
        />
      </div>
      {lastSeen && <p className="muted small">{facts.join(" · ")}</p>}
      {agents.length > 0 && (
        <ul className="worker-agents" aria-label={t.lent(name)}>
          {agents.map((agent) => (
            <li key={agent.id} className="row">
              <span>{agent.name}</span>
              <span className="muted small truncate grow" title={agent.folder}>
                {agent.folder}
              </span>
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}
