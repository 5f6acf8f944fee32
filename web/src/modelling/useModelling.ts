import { useMemo, useState } from "react";
import type { Diagnostic } from "../api/types";
import type { Change, EditOptions } from "../canvas/sync/EditQueue";
import type { Item } from "../canvas/sync/json";
import { useEditQueue } from "../canvas/sync/useEditQueue";
import type { Query } from "../data/model";
import { artifactQuery } from "../frames/queries";
import { useStrings as useDeckStrings } from "../slides/strings";
import type { EditorProps } from "../stage/vertical";
import { toast } from "../ui";
import type { Editable, Stake } from "./editable";

export interface Migration {
  steps: { kind: string; text: string }[];
  /** Why it is refused, if it is. */
  refusals: Diagnostic[];
}

export interface Proposal extends Migration {
  stake: Stake;
  answer(agreed: boolean): void;
}

interface Shape<Doc> {
  parts(document: Doc): Item[];
  /** Sees to the references that a change has left dangling. */
  mend: Change<Doc>;
  /** What mending has taken out, if anything, for the person who caused it. */
  loss(before: Doc, mended: Doc): string | undefined;
}

export type Modelling<Doc> = ReturnType<typeof useModelling<Doc>>;

/** A form or an app as this person sees it, and all they can do to it. */
export function useModelling<Doc>(props: EditorProps<Doc>, { parts, mend, loss }: Shape<Doc>) {
  const deck = useDeckStrings();
  const { artifact, studio, selectedPart } = props;
  const { queue, document, ...status } = useEditQueue(props);
  const [proposal, setProposal] = useState<Proposal>();
  const newest = () => queue.state.get().document;
  const mended = (change: Change<Doc>) => (now: Doc) => mend(change(now));

  /** Rows are asked for only once the tables have caught up with what is on screen. */
  const query = useMemo<Query>(() => {
    const ask = artifactQuery(artifact.id);
    return (request) => queue.flush().then(() => ask(request));
  }, [artifact.id, queue]);

  function edit(change: Change<Doc>, options?: EditOptions) {
    const asked = change(newest());
    const lost = loss(asked, mend(asked));
    if (lost) toast.info(lost);
    queue.edit(mended(change), options);
  }

  async function preview(change: Change<Doc>): Promise<Migration> {
    await queue.flush();
    const params = { document: mended(change)(newest()) };
    const outcome = await studio("invoke", { op: `${artifact.vertical}.previewMigration`, params });
    if (outcome.status === "stale") return preview(change);
    if (outcome.status === "failed") return { steps: [], refusals: outcome.diagnostics };
    return { steps: (outcome.result as Migration).steps, refusals: [] };
  }

  async function attempt(change: Change<Doc>) {
    const [refusal] = (await preview(change)).refusals;
    if (!refusal) edit(change);
    return refusal;
  }

  async function propose(change: Change<Doc>, stake: Stake) {
    const migration = await preview(change);
    const asks = migration.refusals.length > 0 || (await matters(migration, stake, query));
    const agreed =
      !asks ||
      (await new Promise<boolean>((answer) => setProposal({ ...migration, stake, answer })));
    if (asks) setProposal(undefined);
    if (agreed) edit(change);
    return agreed;
  }

  const root: Editable<Doc> = { value: document, edit, attempt, propose };
  const travel = (step: () => boolean) => void (step() || toast.info(deck.changedSince));

  return {
    ...status,
    root,
    queue,
    query,
    proposal,
    selected: selectedPart,
    select: props.onSelectPart,
    undo: () => travel(queue.undo),
    redo: () => travel(queue.redo),

    /** The part's number is said outright, so that nothing in `request` can pass for one. */
    async ask(request: string) {
      await queue.flush();
      const number = parts(newest()).findIndex(({ id }) => id === selectedPart) + 1;
      const target = number ? `#${number} ` : "";
      await props.sendMessage(`/edit ${target}${request}`, number ? selectedPart : null);
    },
  };
}

/** Nobody is asked about a field or a table that is known to hold nothing. */
async function matters({ steps }: Migration, stake: Stake, query: Query) {
  if (stake === "access") return true;
  if (!steps.some(({ kind }) => kind === "archive" || kind === "retype")) return false;
  const where = stake.field ? { [stake.field]: { isNull: false } } : {};
  return query<{ count: number }>({ op: "count", entity: stake.entity, where }).then(
    ({ count }) => count > 0,
    () => true,
  );
}
