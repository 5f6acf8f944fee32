import { useSession } from "../chat/session";
import { phone } from "../shell/layout";

/** For whatever leads to the conversation, which on a phone lies under the panel. */
export function useToChat() {
  const { relationsOpen } = useSession();
  return () => phone.get() && relationsOpen.set(false);
}
