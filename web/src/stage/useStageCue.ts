import { useEffect, useRef } from "react";
import { useRoom, useSession } from "../chat/session";
import { phone } from "../shell/layout";

/** Opens the stage on each new artifact, and moves on when the shown one is deleted. */
export function useStageCue() {
  const session = useSession();
  const artifacts = useRoom((state) => state.artifacts);
  const known = useRef(new Set<string>());
  useEffect(() => {
    const fresh = artifacts.findLast(({ id }) => !known.current.has(id));
    known.current = new Set(artifacts.map(({ id }) => id));
    const shownExists = known.current.has(session.selection.get()?.artifactId ?? "");
    const editing = shownExists && document.querySelector(".stage-body:focus-within");
    const next = shownExists ? fresh : artifacts.at(-1);
    if (next && !editing) session.select(next.id);
    if (artifacts.length === 0) session.selection.set(null);
    // On a phone it would cover the conversation, where a card leads to it instead.
    if (fresh && !phone.get()) session.stageOpen.set(true);
  }, [artifacts, session]);
}
