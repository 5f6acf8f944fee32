import { DataSet } from "vis-data/esnext";
import { Network, type Options, type Position } from "vis-network/esnext";
import { media } from "../../shell/layout";
import { drawCaptions } from "./captions";
import { CROWD, type EdgeLook, looks, type NodeLook, type Scene } from "./looks";

/** How long agents drift after a change. Then all is still, whether or not it has come to rest. */
const DRIFT_MS = 1500;
/** Room for names at the edge of the picture. */
const MARGIN = { x: 64, y: 60 };
const LARGEST_FIT = 1.5;

const still = media("(prefers-reduced-motion: reduce)");

const OPTIONS: Options = {
  autoResize: false,
  layout: { improvedLayout: false, randomSeed: 1 },
  nodes: { shape: "dot" },
  edges: { arrows: { to: { enabled: true, scaleFactor: 0.6 } }, arrowStrikethrough: false },
  interaction: { hover: true, selectable: false, zoomSpeed: 0.6 },
  physics: {
    enabled: false,
    barnesHut: {
      gravitationalConstant: -9000,
      centralGravity: 0.5,
      springConstant: 0.02,
      damping: 0.4,
    },
    stabilization: { enabled: false, fit: false },
  },
};

/** Where each agent stood, so that the picture comes back as it was left. */
export type Places = Map<string, Position>;

/** What is under the pointer. An agent hides the edges beneath it. */
export interface Target {
  node?: string;
  edge?: string;
}

interface Listeners {
  onHover(target: Target): void;
  onPick(target: Target): void;
}

/** The graph on a canvas. It changes in place, and keeps all in view until someone moves it. */
export class Picture {
  private nodes = new DataSet<NodeLook>();
  private edges = new DataSet<EdgeLook>();
  private drawn = new WeakMap<object, Map<string, string>>();
  private network: Network;
  private resizing: ResizeObserver;
  private scene?: Scene;
  private drifting?: ReturnType<typeof setTimeout>;
  private steered = false;

  constructor(
    private frame: HTMLElement,
    private places: Places,
    { onHover, onPick }: Listeners,
  ) {
    const network = new Network(frame, { nodes: this.nodes, edges: this.edges }, OPTIONS);
    this.network = network;
    network.on("click", ({ pointer }) => onPick(this.at(pointer.DOM)));
    network.on("hoverNode", ({ node }) => onHover({ node }));
    network.on("hoverEdge", ({ edge }) => onHover({ edge }));
    network.on("blurNode", () => onHover({}));
    network.on("blurEdge", () => onHover({}));
    for (const event of ["zoom", "dragging"] as const) network.on(event, () => this.steer());
    network.on("afterDrawing", (pen) => this.caption(pen));
    network.on("stabilizationIterationsDone", () => this.rest());
    this.resizing = new ResizeObserver(() => {
      network.setSize("100%", "100%");
      if (!this.steered) this.fit(false);
      network.redraw();
    });
    this.resizing.observe(frame);
  }

  show(scene: Scene) {
    const before = this.scene?.graph;
    this.scene = scene;
    const { nodes, edges } = looks(scene);
    const newcomers = this.seatNewcomers(scene);
    const seated = (node: NodeLook) => (this.nodes.get(node.id) ? {} : this.places.get(node.id));
    this.sync(this.nodes, nodes, seated);
    const moved = this.sync(this.edges, edges) && before && before !== scene.graph;
    if (newcomers) this.arrange();
    else if (moved && !still.get() && edges.length <= CROWD) this.drift();
  }

  fit(animated = !still.get()) {
    const all = Object.values(this.network.getPositions());
    if (all.length === 0) return;
    const span = (axis: "x" | "y", room: number) => {
      const [low, high] = [Math.min, Math.max].map((end) => end(...all.map((at) => at[axis]))) as [
        number,
        number,
      ];
      return {
        middle: (low + high) / 2,
        scale: Math.max(40, room - 2 * MARGIN[axis]) / (high - low),
      };
    };
    const x = span("x", this.frame.clientWidth);
    const y = span("y", this.frame.clientHeight);
    this.steered = false;
    this.network.moveTo({
      position: { x: x.middle, y: y.middle },
      scale: Math.min(x.scale, y.scale, LARGEST_FIT),
      animation: animated && { duration: 400, easingFunction: "easeInOutQuad" },
    });
  }

  zoom(by: number) {
    this.steer();
    this.network.moveTo({ scale: this.network.getScale() * by });
  }

  destroy() {
    clearTimeout(this.drifting);
    this.resizing.disconnect();
    for (const [id, at] of Object.entries(this.network.getPositions())) this.places.set(id, at);
    this.network.destroy();
  }

  private steer() {
    this.steered = true;
  }

  private at(point: Position): Target {
    const node = this.network.getNodeAt(point) as string | undefined;
    return node === undefined ? { edge: this.network.getEdgeAt(point) as string } : { node };
  }

  /** Gives the library only what differs, since it is slow to take each item. Tells if any did. */
  private sync<Look extends { id: string }>(
    set: DataSet<Look>,
    wanted: Look[],
    extra: (look: Look) => object | undefined = () => undefined,
  ) {
    const before = this.drawn.get(set) ?? new Map<string, string>();
    const now = new Map(wanted.map((look) => [look.id, JSON.stringify(look)]));
    const gone = [...before.keys()].filter((id) => !now.has(id));
    const changed = wanted.filter(({ id }) => before.get(id) !== now.get(id));
    this.drawn.set(set, now);
    set.remove(gone);
    set.update(changed.map((look) => ({ ...look, ...extra(look) })) as never);
    return gone.length + changed.length > 0;
  }

  /** On a ring, each cluster together, so that the same cast always settles the same way. */
  private seatNewcomers({ graph }: Scene) {
    const ids = graph.clusters.flatMap(({ members }) => members);
    const radius = 80 * Math.sqrt(ids.length);
    const known = this.places.size;
    for (const [seat, id] of ids.entries()) {
      const angle = (2 * Math.PI * seat) / ids.length;
      const place = { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
      if (!this.places.has(id)) this.places.set(id, place);
    }
    return this.places.size > known;
  }

  /** Lets the forces work unseen, and shows where they end. */
  private arrange() {
    this.frame.ariaBusy = "true";
    this.network.setOptions({ physics: { enabled: true } });
    this.network.stabilize(this.edges.length > CROWD ? 150 : 500);
  }

  private drift() {
    clearTimeout(this.drifting);
    this.network.setOptions({ physics: { enabled: true } });
    this.drifting = setTimeout(() => this.rest(), DRIFT_MS);
  }

  private rest() {
    this.network.setOptions({ physics: { enabled: false } });
    if (!this.steered) this.fit(!this.frame.ariaBusy && !still.get());
    this.frame.ariaBusy = null;
  }

  private caption(pen: CanvasRenderingContext2D) {
    const at = this.network.getPositions();
    const nodes = this.nodes.map((node) => ({ ...node, x: 0, y: 0, ...at[node.id] }));
    if (this.scene) drawCaptions(pen, nodes, this.network.getScale(), this.scene.palette);
  }
}
