"""A room's relationships as a whole: clusters, influence and who draws whom into the talk."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean

from greenroom.core.ids import now_ms
from greenroom.core.records import Persona
from greenroom.core.relations import Cluster, Graph, GraphDimension, GraphEdge, GraphNode
from greenroom.rooms.relations.edge import Edge, Ends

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


@dataclass(frozen=True)
class Network:
    agents: Sequence[str] = ()
    """The ids of the cast."""
    edges: Mapping[Ends, Edge] = field(default_factory=dict)
    """Also those with the person, and with agents that have left."""
    _circles: dict[str, Circle] = field(default_factory=dict, compare=False, repr=False)

    def changed(self, edges: Mapping[Ends, Edge]) -> "Network":
        """It keeps what was worked out for everyone else, so a round costs only its speakers."""
        touched = {end for ends in edges for end in ends}
        kept = {agent: self._circles[agent] for agent in self._circles.keys() - touched}
        return Network(self.agents, {**self.edges, **edges}, kept)

    def pull(self, speakers: Collection[str], candidate: str) -> float:
        """How strongly those who have just spoken draw an ally or a rival to answer."""
        edges = filter(None, (self.edges.get((speaker, candidate)) for speaker in speakers))
        return sum(
            TRUST_SCORE * (edge.value("trust") > CLOSE)
            + RIVALRY_SCORE * (edge.value("rivalry") > CLOSE)
            for edge in edges
        )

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
            + 0.2 * (circle.degree > 1 and bridging(circle))
            for agent, circle in circles.items()
        }

    def graph(self, cast: Sequence[Persona]) -> Graph:
        order = {agent: place for place, agent in enumerate(self.agents)}
        edges = [edge for (a, b), edge in self.edges.items() if a in order and b in order]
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
            circle = Circle()
            for other in self.agents:
                for ends in ((agent, other), (other, agent)):
                    if edge := self.edges.get(ends):
                        _add(circle, edge, other)
            self._circles[agent] = circle
        return self._circles[agent]

    def _clusters(self, joined: Callable[[Circle], set[str]]) -> list[set[str]]:
        """The components, in the cast's order."""
        clusters, unplaced = [], set(self.agents)
        for first in self.agents:
            cluster, reached = set[str](), {first} & unplaced
            while reached:
                cluster |= reached
                unplaced -= reached
                reached = unplaced & set().union(*(joined(self._circle(a)) for a in reached))
            clusters += [cluster] * bool(cluster)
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
