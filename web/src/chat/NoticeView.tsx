import { memo } from "react";
import type { Message } from "../api/types";
import { Markdown } from "../markdown/Markdown";
import { navigate } from "../shell/router";
import { ArtifactCard } from "../stage/ArtifactCard";
import { Button, Notice, toast, useCommonStrings } from "../ui";
import { useRights, useRoom, useSession } from "./session";
import { useStrings } from "./strings";

const SETTINGS_FAULTS = new Set<string | undefined>([
  "key_needed",
  "no_provider",
  "unknown_model",
  "unreachable",
  "wrong_key",
]);

/** What Greenroom itself says. An offer stands while the notice is last, or its artifact's last. */
export const NoticeView = memo(({ message, last }: { message: Message; last: boolean }) => {
  const artifact = useRoom((state) => state.artifacts.find(({ id }) => id === message.artifactId));
  const newest = useRoom(
    (state) =>
      state.messages.findLast(({ artifactId }) => artifactId === message.artifactId) === message,
  );
  const { build, manage } = useRights();
  const moot = message.error
    ? artifact?.status !== "failed"
    : message.offer?.startsWith("/build") && artifact?.status !== "planned";
  const stands = artifact ? build && newest && !moot : last;
  const offer = stands && message.offer && <Offer command={message.offer} />;
  const hint = message.error?.hint;
  return (
    <div className="room-notice stack tight" data-message={message.id} data-role="system">
      <Notice
        tone={message.error ? "warning" : "neutral"}
        detail={hint && !message.text.includes(hint) ? hint : null}
        action={offer || (manage && SETTINGS_FAULTS.has(message.error?.code) && <ToSettings />)}
      >
        <Markdown text={message.text} />
      </Notice>
      {artifact && newest && <ArtifactCard artifact={artifact} />}
    </div>
  );
});

function ToSettings() {
  return (
    <Button size="small" onClick={() => navigate("?settings=models", "replace")}>
      {useStrings().modelSettings}
    </Button>
  );
}

function Offer({ command }: { command: string }) {
  const session = useSession();
  const labels: Record<string, string> = {
    "/continue": useStrings().continue,
    "/build": useStrings().build,
    "/retry": useCommonStrings().retry,
    "/undo": useStrings().undo,
  };
  return (
    <Button size="small" onClick={() => session.send({ text: command }).catch(toast.error)}>
      {labels[command.replace(/\s.*/s, "")] ?? command}
    </Button>
  );
}
