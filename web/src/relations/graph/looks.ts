import type { Edge, Node } from "vis-network/esnext";
import type { GraphEdge, GraphNode, Persona, RelationshipChange } from "../../api/types";
import { accord, closeness, friction } from "../feeling";
import { moves } from "../happenings";
import { signed } from "../terms";
import type { ViewProps } from "../useRelations";
import { css, mix, type Palette } from "./palette";

/** With more edges in view than this, their types are left to the card that hovering shows. */
const LABELLED = 16;
/** With more than this they are thin, faint and straight, which is also far quicker to draw. */
export const CROWD = 150;

export interface Scene extends ViewProps {
  palette: Palette;
  agents: Map<string, Persona>;
  muted: string[];
  /** The id of the edge that is being edited. */
  selected?: string;
  term(name: string): string;
}

export interface NodeLook extends Node {
  id: string;
  size: number;
  /** What `captions.ts` writes in and under it. */
  caption: { face: string; name: string; ink: string; faint: boolean; muted: boolean };
}

export type EdgeLook = Edge & { id: string };

/** How everything in the graph is to be drawn. */
export function looks(scene: Scene): { nodes: NodeLook[]; edges: EdgeLook[] } {
  const { graph, focus, fresh } = scene;
  const inView = graph.edges.filter(({ from, to }) => !focus || from === focus || to === focus);
  const shown = new Set(inView);
  const near = new Set([focus, ...inView.flatMap(({ from, to }) => [from, to])]);
  const most = Math.max(0.01, ...graph.nodes.map(({ influence }) => influence));
  const circles = graph.clusters.filter(({ members }) => members.length > 1).map(({ id }) => id);
  return {
    nodes: graph.nodes.map((node) =>
      nodeLook(scene, node, {
        standing: node.influence / most,
        circle: circles.indexOf(node.clusterId),
        faint: Boolean(focus) && !near.has(node.id),
      }),
    ),
    edges: graph.edges.map((edge) => {
      const changes = fresh.filter(({ from, to }) => from === edge.from && to === edge.to);
      return { ...edgeLook(scene, edge, changes, inView.length), hidden: !shown.has(edge) };
    }),
  };
}

function nodeLook(
  { palette, agents, muted, focus }: Scene,
  { id, label }: GraphNode,
  { standing, circle, faint }: { standing: number; circle: number; faint: boolean },
): NodeLook {
  // Someone who stands alone is in no circle, and has no colour.
  const hue = palette.clusters[circle % palette.clusters.length] ?? palette.neutral;
  const tint = (share: number) => css(mix(palette.ground, hue, faint ? share / 4 : share));
  const lit = { background: tint(0.4), border: tint(1) };
  return {
    id,
    size: 14 + 16 * standing ** 2,
    borderWidth: id === focus ? 4 : 2,
    color: { background: tint(0.22), border: tint(1), hover: lit, highlight: lit },
    caption: {
      face: agents.get(id)?.avatar || ([...label][0] ?? "").toUpperCase(),
      name: label,
      ink: css(mix(hue, palette.text, 0.4)),
      faint,
      muted: muted.includes(id),
    },
  };
}

function edgeLook(
  { palette, selected, term }: Scene,
  edge: GraphEdge,
  changes: RelationshipChange[],
  inView: number,
): EdgeLook {
  const felt = accord(edge);
  const colour = mix(palette.neutral, felt < 0 ? palette.odds : palette.accord, Math.abs(felt));
  const marked = changes.length > 0 || edge.id === selected;
  const crowded = inView > CROWD && !marked;
  const width = (1 + 4.5 * edge.strength) * (crowded ? 0.6 : marked ? 1.2 : 1);
  const [moved] = moves(changes);
  const news = moved && changes.length && `${term(moved[0])} ${signed(moved[1])}`;
  const types = inView <= LABELLED && edge.types.map(term).join(" + ");
  return {
    id: edge.id,
    from: edge.from,
    to: edge.to,
    width,
    length: 190 - 70 * closeness(edge),
    color: { color: css(colour, crowded ? 0.3 : 1), hover: css(colour), highlight: css(colour) },
    dashes: friction(edge) > 0 && [12 - 7 * friction(edge), 4 + width],
    smooth: { enabled: inView <= CROWD, type: "curvedCW", roundness: 0.16 },
    background: { enabled: marked, color: css(colour, 0.2), size: width + 12 },
    // The library keeps the old label if it is given an empty one.
    label: news || types || " ",
    font: {
      face: palette.font,
      size: news ? 12 : 10.5,
      color: css(news ? mix(colour, palette.text, 0.4) : palette.quiet),
      strokeColor: css(palette.ground),
      strokeWidth: 5,
    },
  } as EdgeLook;
}
