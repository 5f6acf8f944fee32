import { Lock } from "lucide-react";
import type { CSSProperties } from "react";
import type { GraphEdge } from "../api/types";
import { AgentAvatar } from "../cast/AgentAvatar";
import { Badge } from "../ui";
import { accord, friction } from "./feeling";
import { useStrings } from "./strings";
import { decimal, useTerm } from "./terms";
import { useCast } from "./useCast";

/** A relationship at a glance. It holds only spans, so that a button may hold it. */
export function EdgeSummary({ edge, values }: { edge: GraphEdge; values?: boolean }) {
  const t = useStrings();
  const term = useTerm();
  return (
    <span className="relations-summary grow">
      <span className="relations-pair">
        <End id={edge.from} /> <Arrow edge={edge} /> <End id={edge.to} />{" "}
        {edge.types.map((type) => (
          <Badge key={type}>{term(type)}</Badge>
        ))}
        {!edge.mutable && (
          <span className="row muted" role="img" aria-label={t.locked} title={t.locked}>
            <Lock />
          </span>
        )}
      </span>
      <span className="relations-figures muted small">
        {t.strength} {decimal(edge.strength)} · {t.interactions(edge.interactionCount)}
      </span>
      {values && (
        <span className="relations-values muted small">
          {edge.dimensions.map(({ type, value }) => (
            <span key={type}>
              {term(type)} <b>{decimal(value)}</b>{" "}
            </span>
          ))}
        </span>
      )}
    </span>
  );
}

function End({ id }: { id: string }) {
  const { agents, nameOf } = useCast();
  const agent = agents.get(id);
  return (
    <strong className="row">
      {agent && <AgentAvatar agent={agent} size={22} />}
      <span className="truncate">{nameOf(id)}</span>
    </strong>
  );
}

/** Drawn as the graph draws it. */
function Arrow({ edge }: { edge: GraphEdge }) {
  const felt = accord(edge);
  const pole = `var(--relations-${felt < 0 ? "odds" : "accord"}) ${Math.abs(felt) * 100}%`;
  const style: CSSProperties = { color: `color-mix(in srgb, ${pole}, var(--relations-neutral))` };
  return (
    <svg viewBox="0 0 32 10" width={32} style={style} role="img" aria-label={useStrings().towards}>
      <path
        d="M0 5h25"
        stroke="currentcolor"
        strokeWidth={1 + 2.5 * edge.strength}
        strokeDasharray={friction(edge) ? "6 3" : undefined}
      />
      <path d="M24 0l8 5-8 5z" fill="currentcolor" />
    </svg>
  );
}
