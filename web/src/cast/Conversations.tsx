import { RotateCcw } from "lucide-react";
import { type FormEvent, useCallback, useState } from "react";
import { VERBATIM } from "../agents/SecretsField";
import { api } from "../api/client";
import type { Persona } from "../api/types";
import { useRights, useSession } from "../chat/session";
import { useAction, useLoad } from "../lib/async";
import { moment } from "../lib/format";
import type { Closable } from "../shell/dialogs";
import { Badge, Button, Dialog, ErrorNotice, Input, Progress, toast } from "../ui";
import { useStrings } from "./strings";

const ROUTE = "/api/rooms/{room_id}/agents/{agent_id}/conversation";

interface ConversationsProps extends Closable {
  agent: Persona;
  current: string | null;
  onChanged(): Promise<void>;
}

/** Chooses which of its own conversations an agent goes on with in this room. */
export function Conversations({ agent, current, onChanged, onClose }: ConversationsProps) {
  const t = useStrings();
  const { manage } = useRights();
  const path = { ...useSession().path, agent_id: agent.id };
  const { busy, error, run } = useAction();
  const choose = (resumeId?: string) =>
    run(async () => {
      await (resumeId ? api.put(ROUTE, { path, body: { resumeId } }) : api.delete(ROUTE, { path }));
      await onChanged();
      toast.success((resumeId ? t.takenUp : t.begunAfresh)(agent.name));
      onClose();
    });
  return (
    <Dialog title={t.conversationOf(agent.name)} onClose={onClose}>
      <p className="muted">{t.conversationText}</p>
      <ErrorNotice error={error} />
      <div className="stack" inert={busy}>
        {manage && agent.setup && (
          <Past setup_id={agent.setup} current={current} onChoose={choose} />
        )}
        <div>
          <Button icon={RotateCcw} onClick={() => choose()}>
            {t.afresh}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

interface PastProps {
  setup_id: string;
  current: string | null;
  onChoose(resumeId: string): void;
}

function Past({ setup_id, current, onChoose }: PastProps) {
  const t = useStrings();
  const [typed, setTyped] = useState("");
  const { data, error, reload } = useLoad(
    useCallback(
      () => api.get("/api/admin/agents/{setup_id}/conversations", { path: { setup_id } }),
      [setup_id],
    ),
  );
  const submit = (event: FormEvent) => {
    event.preventDefault();
    onChoose(typed.trim());
  };
  return (
    <>
      <ErrorNotice error={error} onRetry={reload} />
      {!data && !error && <Progress label={t.conversation} />}
      {data?.length === 0 && <p className="muted">{t.noConversations}</p>}
      <ul className="cast-past">
        {data?.map(({ resumeId, title, updatedAt }) => (
          <li key={resumeId}>
            <button
              type="button"
              className="menu-item"
              disabled={resumeId === current}
              onClick={() => onChoose(resumeId)}
            >
              <span className="grow truncate">
                {title || resumeId}
                {updatedAt !== null && <small>{moment(updatedAt)}</small>}
              </span>
              {resumeId === current && <Badge tone="success">{t.current}</Badge>}
            </button>
          </li>
        ))}
      </ul>
      <form className="row" onSubmit={submit}>
        <Input
          {...VERBATIM}
          aria-label={t.conversationId}
          placeholder={t.conversationId}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button type="submit" disabled={!typed.trim()}>
          {t.takeUp}
        </Button>
      </form>
    </>
  );
}
