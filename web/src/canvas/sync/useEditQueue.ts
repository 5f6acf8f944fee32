import { useLayoutEffect } from "react";
import { useStore } from "../../lib/store";
import type { EditorProps } from "../../stage/vertical";
import { EditQueue } from "./EditQueue";

/** They outlive their editors, so that closing the stage loses no edit and no undo. */
const queues = new Map<string, unknown>();

export function useEditQueue<Doc>({ artifact, document, version, studio }: EditorProps<Doc>) {
  if (!queues.has(artifact.id)) queues.set(artifact.id, guarded({ document, version, studio }));
  const queue = queues.get(artifact.id) as EditQueue<Doc>;
  useLayoutEffect(
    () => queue.receive({ document, version, studio }),
    [queue, document, version, studio],
  );
  return { queue, ...useStore(queue.state) };
}

function guarded<Doc>(source: ConstructorParameters<typeof EditQueue<Doc>>[0]) {
  const queue = new EditQueue(source);
  addEventListener("beforeunload", (event) => {
    if (!queue.state.get().unsaved) return;
    queue.flush();
    event.preventDefault();
  });
  return queue;
}
