"""A room's relationships as a whole: clusters, influence and who draws whom into the talk."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean

from greenroom.core.ids import now_ms
from greenroom.core.records import Persona
from greenroom.core.relations import Cluster, Graph, GraphDimension, GraphEdge, GraphNode
from greenroom.rooms.relations.edge import Edge

CLUSTER_TRUST = 0.2
CLOSE = 0.3
"""Trust or rivalry above this draws an agent into the talk."""
TRUST_SCORE, RIVALRY_SCORE = 1, 0.5


@dataclass
class Circle:
    """What one agent's edges, either way, add up to."""

    degree: int = 0
    trusted: float = 0
    """The trust in it, each weighed by its confidence."""
    met: set[str] = field(default_factory=set)
    on_terms: set[str] = field(default_factory=set)
    """Those with trust of 0 or more."""
    close: set[str] = field(default_factory=set)
    """Those with enough to share its cluster."""


class Network:
    """It never changes, so a round and the threads that read it can share it."""

    def __init__(self, agents: Sequence[str] = (), edges: Iterable[Edge] = ()) -> None:
        """`agents` are the ids of the cast. Edges may also end at the person, or one who left."""
        self.agents = agents
        self._from: dict[str, dict[str, Edge]] = {}
        self._circles: dict[str, Circle] = {}
        for edge in edges:
            self._from.setdefault(edge.source, {})[edge.target] = edge

    def __iter__(self) -> Iterator[Edge]:
        return (edge for own in self._from.values() for edge in own.values())

    def edge(self, source: str, target: str) -> Edge | None:
        return self._from[source].get(target) if source in self._from else None

    def changed(self, edges: Collection[Edge]) -> "Network":
        """It keeps what was worked out for everyone else, so a round costs only its speakers."""
        after, touched = Network(self.agents, edges), {end for e in edges for end in e.ends}
        own = {source: self._from.get(source, {}) | new for source, new in after._from.items()}
        after._from = self._from | own
        after._circles = {agent: self._circles[agent] for agent in self._circles.keys() - touched}
        return after

    def pull(self, speakers: Collection[str]) -> dict[str, float]:
        """How strongly those who have just spoken draw each ally or rival to answer."""
        drawn = defaultdict[str, float](float)
        for speaker in speakers:
            for other, edge in self._from.get(speaker, {}).items():
                drawn[other] += TRUST_SCORE * (edge.value("trust") > CLOSE)
                drawn[other] += RIVALRY_SCORE * (edge.value("rivalry") > CLOSE)
        return drawn

    @cached_property
    def influence(self) -> dict[str, float]:
        """From 0 to 1: being connected, being trusted, and bridging clusters."""
        circles = {agent: self._circle(agent) for agent in self.agents}
        clusters = self._clusters(lambda circle: circle.on_terms)
        most = max([1, *(circle.degree for circle in circles.values())])
        enough = max(1, 0.3 * len(circles))

        def bridging(circle: Circle) -> float:
            reached = sum(not circle.met.isdisjoint(cluster) for cluster in clusters)
            return (reached - 1) / (len(clusters) - 1) if reached > 1 else 0

        return {
            agent: 0.3 * circle.degree / most
            + 0.5 * min(1, circle.trusted / enough)
            + 0.2 * (bridging(circle) if len(clusters) > 1 and circle.met else 0)
            for agent, circle in circles.items()
        }

    def graph(self, cast: Sequence[Persona]) -> Graph:
        order = {agent: place for place, agent in enumerate(self.agents)}
        edges = [edge for edge in self if edge.source in order and edge.target in order]
        edges.sort(key=lambda edge: (order[edge.source], order[edge.target]))
        clusters = list(self._described_clusters(edges))
        cluster_of = {member: cluster.id for cluster in clusters for member in cluster.members}
        nodes = [
            GraphNode(
                id=persona.id,
                label=persona.name,
                role=persona.title,
                department=persona.department,
                influence=round(self.influence[persona.id], 6),
                connection_count=self._circle(persona.id).degree,
                cluster_id=cluster_of[persona.id],
            )
            for persona in cast
        ]
        shown = list(map(_shown, edges))
        return Graph(nodes=nodes, edges=shown, clusters=clusters, generated_at=now_ms())

    def _circle(self, agent: str) -> Circle:
        if agent not in self._circles:
            circle, cast = Circle(), set(self.agents)
            outward = self._from.get(agent, {}).items()
            inward = [(other, own[agent]) for other, own in self._from.items() if agent in own]
            for other, edge in [*outward, *inward]:
                if other in cast:
                    _add(circle, edge, other)
            self._circles[agent] = circle
        return self._circles[agent]

    def _clusters(self, joined: Callable[[Circle], set[str]]) -> list[set[str]]:
        """The components, in the cast's order."""
        clusters, unplaced = [], set(self.agents)
        for first in filter(unplaced.__contains__, self.agents):
            cluster = [first]
            unplaced.remove(first)
            for member in cluster:  # It grows as it is read.
                if reached := unplaced and unplaced & joined(self._circle(member)):
                    cluster += reached
                    unplaced -= reached
            clusters.append(set(cluster))
        return clusters

    def _described_clusters(self, edges: Sequence[Edge]) -> Iterator[Cluster]:
        clusters = self._clusters(lambda circle: circle.close)
        number_of = {agent: number for number, each in enumerate(clusters) for agent in each}
        trusts = defaultdict(list)
        for edge in edges:
            if number_of[edge.source] == number_of[edge.target] and "trust" in edge.dimensions:
                trusts[number_of[edge.source]].append(edge.value("trust"))
        for number, cluster in enumerate(clusters):
            members = [agent for agent in self.agents if agent in cluster]
            cohesion = round(fmean(trusts[number] or [0]), 6)
            yield Cluster(id=f"cluster-{number}", members=members, cohesion=cohesion)


def _add(circle: Circle, edge: Edge, other: str) -> None:
    circle.degree += 1
    circle.met.add(other)
    if (trust := edge.dimensions.get("trust")) and trust.value >= 0:
        circle.on_terms.add(other)
        if trust.value >= CLUSTER_TRUST:
            circle.close.add(other)
        if edge.source == other:
            circle.trusted += trust.value * trust.confidence


def _shown(edge: Edge) -> GraphEdge:
    return GraphEdge(
        id=f"{edge.source}→{edge.target}",
        source=edge.source,
        target=edge.target,
        types=list(edge.types),
        mutable=edge.mutable,
        dimensions=[
            GraphDimension(type=name, value=each.value, confidence=each.confidence)
            for name, each in edge.dimensions.items()
        ],
        strength=edge.strength,
        valence=edge.valence,
        interaction_count=edge.interactions,
    )
