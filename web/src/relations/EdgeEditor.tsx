import { Plus } from "lucide-react";
import { type FormEvent, useId, useState } from "react";
import type { GraphEdge } from "../api/types";
import { ConfirmButton, IconButton, Input, toast, useCommonStrings } from "../ui";
import { DimensionRow } from "./DimensionRow";
import { TypeSelect } from "./selects";
import { useStrings } from "./strings";
import { DIMENSIONS, dimensionOf, useTerm } from "./terms";
import { useCast } from "./useCast";
import { useEdits, useMaySteer } from "./useRelations";

/** Every value of a relationship. Those who may not change it see the same, without the tools. */
export function EdgeEditor({ edge }: { edge: GraphEdge }) {
  const t = useStrings();
  const common = useCommonStrings();
  const edits = useEdits();
  const editable = useMaySteer();
  const { nameOf } = useCast();
  return (
    <div className="relations-editor">
      <div className="relations-dimension muted small" aria-hidden>
        <span>{t.dimension}</span>
        <span className="relations-scale">
          <span>−1</span>
          <span>0</span>
          <span>1</span>
        </span>
        <span>{t.value}</span>
        <span>{t.confidence}</span>
      </div>
      {edge.dimensions.map((dimension) => (
        <DimensionRow
          key={dimension.type}
          dimension={dimension}
          disabled={!editable}
          onSave={(value) => edits.correct(edge, dimension.type, value)}
        />
      ))}
      {editable && (
        <div className="relations-tools row">
          <TypeSelect
            aria-label={t.type}
            types={edge.types}
            onPick={(type) => edits.bond(edge, type).catch(toast.error)}
          />
          <NewDimension edge={edge} />
          <span className="grow" />
          <ConfirmButton
            label={common.remove}
            title={t.removeTitle}
            text={t.removeText(nameOf(edge.from), nameOf(edge.to))}
            onConfirm={() => edits.remove(edge)}
          />
        </div>
      )}
    </div>
  );
}

function NewDimension({ edge }: { edge: GraphEdge }) {
  const t = useStrings();
  const term = useTerm();
  const edits = useEdits();
  const listId = useId();
  const [typed, setTyped] = useState("");
  const lacks = (name: string) => name && edge.dimensions.every(({ type }) => type !== name);
  const add = (event: FormEvent) => {
    event.preventDefault();
    edits.correct(edge, dimensionOf(typed), 0).then(() => setTyped(""), toast.error);
  };
  return (
    <form className="row" onSubmit={add}>
      <Input
        list={listId}
        aria-label={t.addDimension}
        placeholder={t.addDimension}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <datalist id={listId}>
        {Object.keys(DIMENSIONS)
          .filter(lacks)
          .map((name) => (
            <option key={name} value={term(name)} />
          ))}
      </datalist>
      <IconButton
        type="submit"
        size="small"
        icon={Plus}
        label={useCommonStrings().add}
        disabled={!lacks(dimensionOf(typed))}
      />
    </form>
  );
}
