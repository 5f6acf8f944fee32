"""Between a universe file's relationships and edges."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from greenroom.rooms.relations import rules
from greenroom.rooms.relations.edge import Dimension, Edge, Ends
from greenroom.rooms.universe import Relationship, Universe


def edges_of(world: Universe) -> list[Edge]:
    """One for each pair. Where a pair is given twice, the first to give a value decides it."""
    ids = {persona.id.lower(): persona.id for persona in world.cast}
    edges: dict[Ends, Edge] = {}
    for tie in world.relationships:
        ends = ids.get(tie.source, tie.source), ids.get(tie.target, tie.target)
        if tie.source != tie.target:
            edges[ends] = _joined(edges.get(ends) or Edge(*ends), tie)
    return list(edges.values())


def relationships_of(edges: Iterable[Edge]) -> Iterator[Relationship]:
    """What a file must say for `edges_of` to give these types and values again."""
    for edge in edges:
        values = {name: (each.value, each.confidence) for name, each in edge.dimensions.items()}
        for kind in edge.types or [""]:
            yield Relationship(*edge.ends, kind, mutable=edge.mutable, dimensions=dict(values))


def _joined(edge: Edge, tie: Relationship) -> Edge:
    kind = rules.type_of(tie.type)
    given = {
        rules.spelled(name): Dimension(value) if sure is None else Dimension(value, sure)
        for name, (value, sure) in tie.dimensions.items()
    }
    edge = replace(
        edge,
        types=tuple(dict.fromkeys(filter(None, [*edge.types, kind]))),
        dimensions={**edge.dimensions, **given, **edge.dimensions},
        mutable=edge.mutable and tie.mutable,
    )
    return edge if given else edge.with_starting(rules.starting(kind, tie.weight))
