import type { Edge, Node } from "vis-network/esnext";
import type { GraphEdge, GraphNode, Persona } from "../../api/types";
import { accord, closeness, friction } from "../feeling";
import { moves } from "../happenings";
import { signed } from "../terms";
import { samePair, touches, type ViewProps } from "../useRelations";
import { css, mix, type Palette } from "./palette";

/** With more edges in view than this, their types are left to the card that hovering shows. */
const LABELLED = 20;
/** With more than this they are thin, faint and straight, which is also far quicker to draw. */
export const CROWD = 150;
export const ROUNDNESS = 0.16;

export interface Scene extends ViewProps {
  palette: Palette;
  agents: Map<string, Persona>;
  muted: string[];
  /** The id of the edge that is being edited. */
  selected?: string;
  term(name: string): string;
}

/** Where two would meet, the one of higher rank is written. */
interface Caption {
  text: string;
  ink: string;
  rank: number;
}

export interface NodeLook extends Node {
  id: string;
  size: number;
  /** It has nothing to do with the agent in focus. */
  faint: boolean;
  face: { text: string; ink: string; opacity: number };
  caption: Caption;
}

export interface EdgeLook extends Edge {
  id: string;
  from: string;
  to: string;
  /** A glow. The library draws it, but its types leave it out. */
  background: { enabled: boolean; color: string; size: number };
  caption: Caption;
}

export interface Looks {
  nodes: NodeLook[];
  edges: EdgeLook[];
}

/** How everything in the graph is to be drawn. */
export function looks(scene: Scene): Looks {
  const { graph, focus } = scene;
  const inView = graph.edges.filter((edge) => touches(edge, focus));
  const near = new Set([focus, ...inView.flatMap(({ from, to }) => [from, to])]);
  const most = Math.max(...graph.nodes.map(({ influence }) => influence));
  const circles = graph.clusters.filter(({ members }) => members.length > 1).map(({ id }) => id);
  return {
    nodes: graph.nodes.map((node) =>
      nodeLook(scene, node, {
        standing: most ? node.influence / most : 0.7,
        circle: circles.indexOf(node.clusterId),
        faint: Boolean(focus) && !near.has(node.id),
      }),
    ),
    edges: graph.edges.map((edge) => edgeLook(scene, edge, inView.length)),
  };
}

function nodeLook(
  { palette, agents, muted, focus, fresh }: Scene,
  { id, label }: GraphNode,
  { standing, circle, faint }: { standing: number; circle: number; faint: boolean },
): NodeLook {
  // Someone who stands alone is in no circle, and has no colour.
  const hue = palette.clusters[circle % palette.clusters.length] ?? palette.neutral;
  const tint = (share: number) => css(mix(palette.ground, hue, faint ? share / 4 : share));
  const lit = { background: tint(0.4), border: tint(1) };
  const silent = muted.includes(id);
  const noted = id === focus || fresh.some((change) => touches(change, id));
  return {
    id,
    faint,
    size: 16 + 16 * standing ** 2,
    borderWidth: id === focus ? 4 : 2,
    shapeProperties: { borderDashes: silent && [4, 4] },
    color: { background: tint(silent ? 0.06 : 0.22), border: tint(1), hover: lit },
    face: {
      text: agents.get(id)?.avatar || ([...label][0] ?? "").toUpperCase(),
      ink: css(mix(hue, palette.text, 0.4)),
      opacity: faint || silent ? 0.3 : 1,
    },
    caption: {
      text: faint ? "" : label,
      ink: css(silent ? palette.quiet : palette.text),
      rank: standing + Number(noted),
    },
  };
}

function edgeLook(scene: Scene, edge: GraphEdge, inView: number): EdgeLook {
  const { palette, selected, focus, fresh, term } = scene;
  const felt = accord(edge);
  const colour = mix(palette.neutral, felt < 0 ? palette.odds : palette.accord, Math.abs(felt));
  const hidden = !touches(edge, focus);
  const changes = fresh.filter((change) => samePair(change, edge));
  const marked = changes.length > 0 || edge.id === selected;
  // A hidden edge keeps the crowd's look, so that narrowing a large graph restyles little.
  const crowded = (hidden || inView > CROWD) && !marked;
  // A crowd is seen from afar, where a mark must be bolder to be found.
  const boldness = crowded ? 0.55 : inView > CROWD ? 4 : 1;
  const width = (1.4 + 3.6 * edge.strength) * boldness;
  const [moved] = moves(changes).sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
  const news = moved && `${term(moved[0])} ${signed(moved[1])}`;
  const types = inView <= LABELLED ? edge.types.map(term).join(" + ") : "";
  return {
    id: edge.id,
    from: edge.from,
    to: edge.to,
    hidden,
    width,
    length: 240 - 80 * closeness(edge),
    color: { color: css(colour, crowded ? 0.35 : 1), hover: css(colour) },
    dashes: friction(edge) > 0 && [12 - 7 * friction(edge), 4 + width],
    smooth: { enabled: !crowded, type: "curvedCW", roundness: ROUNDNESS },
    background: { enabled: marked, color: css(colour, 0.22), size: width + 12 * boldness },
    caption: {
      text: hidden ? "" : (news ?? types),
      ink: css(news ? mix(colour, palette.text, 0.35) : palette.quiet),
      rank: news ? 1 : 0,
    },
  };
}
