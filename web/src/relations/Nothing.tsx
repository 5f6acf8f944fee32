import { type LucideIcon, Swords } from "lucide-react";
import { compose } from "../chat/Composer";
import { draftOf } from "../chat/draft";
import { useRoom, useSession } from "../chat/session";
import { Button, EmptyState, toast } from "../ui";
import { useStrings } from "./strings";
import { useMaySteer } from "./useRelations";
import { useToChat } from "./useToChat";

/** An empty view, and the quickest way to fill it. */
export function Nothing(props: { icon: LucideIcon; title: string; text: string }) {
  const t = useStrings();
  const session = useSession();
  const toChat = useToChat();
  const { id, cast } = useRoom((state) => state.room);
  const possible = useMaySteer() && cast.length > 1;

  async function debate() {
    toChat();
    await session.change({ mode: "debate" });
    compose(id, { text: draftOf(id).get().text || t.motion });
  }

  return (
    <EmptyState {...props}>
      {possible && (
        <Button variant="primary" icon={Swords} onClick={() => debate().catch(toast.error)}>
          {t.debate}
        </Button>
      )}
    </EmptyState>
  );
}
