import { ChevronRight, Waypoints } from "lucide-react";
import { useState } from "react";
import type { GraphEdge } from "../api/types";
import { Button } from "../ui";
import { EdgeEditor } from "./EdgeEditor";
import { EdgeSummary } from "./EdgeSummary";
import { Nothing } from "./Nothing";
import { useStrings } from "./strings";
import { useCast } from "./useCast";
import { samePair, touches, type ViewProps } from "./useRelations";

const PAGE = 60;

export function List({ graph, fresh, focus }: ViewProps) {
  const t = useStrings();
  const { nameOf } = useCast();
  const [most, setMost] = useState(PAGE);
  const edges = graph.edges.filter((edge) => touches(edge, focus));
  if (edges.length === 0)
    return (
      <Nothing
        icon={Waypoints}
        title={focus ? t.noneOf(nameOf(focus)) : t.none}
        text={t.noneText}
      />
    );
  return (
    <div className="relations-scroll">
      <ul className="relations-list">
        {edges.slice(0, most).map((edge) => (
          <Row key={edge.id} edge={edge} fresh={fresh.some((change) => samePair(change, edge))} />
        ))}
      </ul>
      {edges.length > most && (
        <Button size="small" className="relations-more" onClick={() => setMost(most + PAGE)}>
          {t.showMore}
        </Button>
      )}
    </div>
  );
}

function Row({ edge, fresh }: { edge: GraphEdge; fresh: boolean }) {
  const [open, setOpen] = useState(false);
  return (
    <li className="card relations-row" data-fresh={fresh}>
      <button type="button" className="row" aria-expanded={open} onClick={() => setOpen(!open)}>
        <EdgeSummary edge={edge} values={!open} />
        <ChevronRight />
      </button>
      {open && <EdgeEditor edge={edge} />}
    </li>
  );
}
