"""A room's relationships as a whole: clusters, influence and who draws whom into the talk."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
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


@dataclass(frozen=True)
class Network:
    agents: Sequence[str] = ()
    """The ids of the cast."""
    edges: Mapping[Ends, Edge] = field(default_factory=dict)
    """Also those with the person, and with agents that have left."""

    @cached_property
    def among_cast(self) -> list[Edge]:
        cast = set(self.agents)
        return [e for e in self.edges.values() if e.source in cast and e.target in cast]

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
        cluster_of = self._clusters(least_trust=0)
        neighbours: dict[str, list[int]] = {agent: [] for agent in self.agents}
        trusted = dict.fromkeys(self.agents, 0.0)
        for edge in self.among_cast:
            neighbours[edge.source].append(cluster_of[edge.target])
            neighbours[edge.target].append(cluster_of[edge.source])
            if (trust := edge.dimensions.get("trust")) and trust.value > 0:
                trusted[edge.target] += trust.value * trust.confidence
        most = max([1, *map(len, neighbours.values())])
        enough = max(1, 0.3 * len(self.agents))
        other_clusters = max(1, len(set(cluster_of.values())) - 1)
        return {
            agent: 0.3 * len(met) / most
            + 0.5 * min(1, trusted[agent] / enough)
            + 0.2 * max(len(set(met)) - 1, 0) / other_clusters
            for agent, met in neighbours.items()
        }

    def graph(self, cast: Sequence[Persona]) -> Graph:
        clusters = list(self._described_clusters())
        cluster_of = {member: cluster.id for cluster in clusters for member in cluster.members}
        degree = Counter(end for edge in self.among_cast for end in edge.ends)
        nodes = [
            GraphNode(
                id=persona.id,
                label=persona.name,
                role=persona.title,
                department=persona.department,
                influence=round(self.influence[persona.id], 6),
                connection_count=degree[persona.id],
                cluster_id=cluster_of[persona.id],
            )
            for persona in cast
        ]
        order = {agent: place for place, agent in enumerate(self.agents)}
        edges = sorted(self.among_cast, key=lambda edge: (order[edge.source], order[edge.target]))
        shown = list(map(_shown, edges))
        return Graph(nodes=nodes, edges=shown, clusters=clusters, generated_at=now_ms())

    def _described_clusters(self) -> Iterator[Cluster]:
        cluster_of = self._clusters(CLUSTER_TRUST)
        members, trusts = defaultdict(list), defaultdict(list)
        for agent in self.agents:
            members[cluster_of[agent]].append(agent)
        for edge in self.among_cast:
            if cluster_of[edge.source] == cluster_of[edge.target] and "trust" in edge.dimensions:
                trusts[cluster_of[edge.source]].append(edge.value("trust"))
        for number, agents in members.items():
            cohesion = round(fmean(trusts[number] or [0]), 6)
            yield Cluster(id=f"cluster-{number}", members=agents, cohesion=cohesion)

    def _clusters(self, least_trust: float) -> dict[str, int]:
        """Each agent's component, whichever way the trust runs, numbered in the cast's order."""
        joined: dict[str, list[str]] = {agent: [] for agent in self.agents}
        for edge in self.among_cast:
            if (trust := edge.dimensions.get("trust")) and trust.value >= least_trust:
                joined[edge.source].append(edge.target)
                joined[edge.target].append(edge.source)
        cluster_of: dict[str, int] = {}
        unplaced: Iterable[str] = (agent for agent in self.agents if agent not in cluster_of)
        for number, first in enumerate(unplaced):
            reached = {first}
            while reached:
                cluster_of |= dict.fromkeys(reached, number)
                reached = set().union(*map(joined.__getitem__, reached)) - cluster_of.keys()
        return cluster_of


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
