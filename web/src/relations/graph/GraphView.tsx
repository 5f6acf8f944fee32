import { Maximize, Minus, Plus, Waypoints, X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import type { Graph } from "../../api/types";
import { useRoom } from "../../chat/session";

import { IconButton, useCommonStrings } from "../../ui";
import { EdgeEditor } from "../EdgeEditor";
import { EdgeSummary } from "../EdgeSummary";
import { friction } from "../feeling";
import { Nothing } from "../Nothing";
import { AgentCard } from "../Participants";
import { useStrings } from "../strings";
import { useTerm } from "../terms";
import { useCast } from "../useCast";
import type { ViewProps } from "../useRelations";
import { Legend } from "./Legend";
import { usePalette } from "./palette";
import { Picture, type Places, type Target } from "./picture";
import "./graph.css";

const ZOOM_STEP = 1.4;

interface GraphViewProps extends ViewProps {
  places: Places;
  onFocus(id: string): void;
}

export default function GraphView({ graph, fresh, focus, places, onFocus }: GraphViewProps) {
  const t = useStrings();
  const term = useTerm();
  const { agents } = useCast();
  const muted = useRoom((state) => state.room.muted);
  const frame = useRef<HTMLDivElement>(null);
  const palette = usePalette(frame);
  const [picture, setPicture] = useState<Picture>();
  const [hovered, setHovered] = useState<Target>({});
  const [selected, setSelected] = useState<string>();

  const onPick = useEffectEvent(({ node, edge }: Target) => {
    setHovered({});
    setSelected(edge);
    if (!edge) onFocus(node ?? "");
  });
  useEffect(() => {
    const made = new Picture(frame.current as HTMLElement, places, { onHover: setHovered, onPick });
    setPicture(made);
    return () => made.destroy();
  }, [places]);
  useEffect(() => {
    if (palette) picture?.show({ graph, fresh, focus, palette, agents, muted, selected, term });
  }, [picture, graph, fresh, focus, palette, agents, muted, selected, term]);

  const under = find(graph, hovered);
  const { node, edge } = find(graph, { node: focus, edge: selected });
  return (
    <>
      <div className="relations-graph" data-pointing={Boolean(under.node ?? under.edge)}>
        <div
          ref={frame}
          role="img"
          aria-label={t.picture(...gist(graph))}
          onPointerLeave={() => setHovered({})}
        />
        {(under.node ?? under.edge) && (
          <div className="card relations-hover">
            {under.node && <AgentCard node={under.node} brief />}
            {under.edge && <EdgeSummary edge={under.edge} values />}
          </div>
        )}
        <div className="relations-zoom">
          <IconButton
            size="small"
            icon={Plus}
            label={t.zoomIn}
            onClick={() => picture?.zoom(ZOOM_STEP)}
          />
          <IconButton
            size="small"
            icon={Minus}
            label={t.zoomOut}
            onClick={() => picture?.zoom(1 / ZOOM_STEP)}
          />
          <IconButton size="small" icon={Maximize} label={t.fit} onClick={() => picture?.fit()} />
        </div>
      </div>
      {edge ? (
        <Detail
          key={edge.id}
          head={<EdgeSummary edge={edge} />}
          onClose={() => setSelected(undefined)}
        >
          <EdgeEditor edge={edge} />
        </Detail>
      ) : node ? (
        <Detail head={<AgentCard node={node} />} onClose={() => onFocus("")} />
      ) : graph.edges.length > 0 ? (
        <Legend />
      ) : (
        <Nothing icon={Waypoints} title={t.none} text={t.noneText} />
      )}
    </>
  );
}

const find = ({ nodes, edges }: Graph, { node, edge }: Target) => ({
  node: nodes.find(({ id }) => id === node),
  edge: edges.find(({ id }) => id === edge),
});

/** What the picture says to someone who cannot see it. */
function gist({ nodes, edges }: Graph) {
  const [first] = nodes.toSorted((a, b) => b.influence - a.influence);
  return [nodes.length, edges.length, edges.filter(friction).length, first?.label ?? ""] as const;
}

/** What was clicked, under the picture and not over it, so that an edit can be watched. */
function Detail(props: { head: ReactNode; children?: ReactNode; onClose(): void }) {
  return (
    <div className="card relations-detail">
      <div className="row">
        {props.head}
        <IconButton
          size="small"
          icon={X}
          label={useCommonStrings().close}
          onClick={props.onClose}
        />
      </div>
      {props.children}
    </div>
  );
}
