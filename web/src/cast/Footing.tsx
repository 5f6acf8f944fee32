import { History } from "lucide-react";
import { useState } from "react";
import { useStrings as useFormStrings } from "../agents/formStrings";
import { ProblemNotice } from "../agents/ProblemNotice";
import { StatusBadge } from "../agents/StatusBadge";
import type { Persona, Schemas } from "../api/types";
import { useRights } from "../chat/session";
import { Badge, Button, CopyButton } from "../ui";
import { Conversations } from "./Conversations";
import { useStrings } from "./strings";

interface FootingProps {
  agent: Persona;
  state: Schemas["CastAgent"];
  onChanged(): Promise<void>;
}

/** How an agent that has a setup stands in this room. */
export function Footing({ agent, state, onChanged }: FootingProps) {
  const t = useStrings();
  const form = useFormStrings();
  const { steer } = useRights();
  const [choosing, setChoosing] = useState(false);
  const { folder, resumeCommand, workerName } = state;
  return (
    <>
      <div className="cast-badges">
        <StatusBadge status={state.status} />
        {workerName && <Badge>{t.onWorker(workerName)}</Badge>}
        {folder && <Badge>{form[state.permission]}</Badge>}
        {!state.mayUse && <Badge>{t.notGranted}</Badge>}
        {state.mayUse && steer && agent.type === "external" && (
          <Button size="small" variant="ghost" icon={History} onClick={() => setChoosing(true)}>
            {t.conversation}
          </Button>
        )}
      </div>
      {folder && (
        <p className="muted small truncate" title={folder}>
          {folder}
        </p>
      )}
      {resumeCommand && workerName && <p className="muted small">{t.resumeOn(workerName)}</p>}
      {resumeCommand && (
        <p className="row cast-resume">
          <code className="grow truncate" title={resumeCommand}>
            {resumeCommand}
          </code>
          <CopyButton text={resumeCommand} label={t.copyResume} />
        </p>
      )}
      <ProblemNotice error={state.problem} />
      {choosing && (
        <Conversations
          agent={agent}
          current={state.resumeId}
          onChanged={onChanged}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}
