import { useMemo } from "react";
import { Store, useStore } from "../../lib/store";
import { usePlayer } from "../context";
import type { Desk } from "../seams";

const drafts = new WeakMap<Desk, Map<string, Store<string[]>>>();

/** Work that is not sent yet. It is still there when the lesson comes back to its scene. */
export function useDraft(sceneId: string, itemId: string) {
  const { desk } = usePlayer();
  const { draft, forget } = useMemo(() => {
    const key = JSON.stringify([sceneId, itemId]);
    const kept = drafts.get(desk) ?? new Map<string, Store<string[]>>();
    const draft = kept.get(key) ?? new Store<string[]>([]);
    drafts.set(desk, kept.set(key, draft));
    return { draft, forget: () => kept.delete(key) };
  }, [desk, sceneId, itemId]);
  return [useStore(draft), (given: string[]) => draft.set(given), forget] as const;
}
