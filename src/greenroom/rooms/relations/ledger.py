"""Relationships as rows. A round reads them all, so the rooms in use keep a copy in memory."""

import threading
from collections import OrderedDict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from greenroom.core.ids import new_id, now_ms
from greenroom.core.records import Room
from greenroom.core.wire import Json
from greenroom.rooms.relations.edge import Dimension, Edge, Ends
from greenroom.rooms.relations.network import Network
from greenroom.store.database import Transaction
from greenroom.store.tables import rooms
from greenroom.store.tables.relating import declarations, graphs, relationships

COPIES = 128
# A copy holds decayed values, so it is not used for longer than this.
COPY_MS = 3_600_000

_FIELDS = [each.name for each in fields(Edge)]
_ROOM = sa.bindparam("room", type_=sa.Text)
_EDGES = sa.select(*relationships.c[*_FIELDS]).where(relationships.c.room_id == _ROOM)
_BETWEEN = _EDGES.where(
    relationships.c.source.in_(sa.bindparam("sources")),
    relationships.c.target.in_(sa.bindparam("targets")),
)
_DROP = relationships.delete().where(
    relationships.c.room_id == _ROOM,
    relationships.c.source == sa.bindparam("source"),
    relationships.c.target == sa.bindparam("target"),
)
_STAMP = sa.select(graphs.c.stamp).where(graphs.c.room_id == _ROOM)
_RESTAMP = graphs.update().where(graphs.c.room_id == _ROOM)


class _Copy(NamedTuple):
    read_at: int
    network: Network


_copies: OrderedDict[str, _Copy] = OrderedDict()
"""By stamp. That of a transaction that was rolled back is never asked for."""
_copying = threading.Lock()


def network(tx: Transaction, room: Room) -> Network:
    stamp, now = tx.scalar(_STAMP, {"room": room.id}), now_ms()
    agents, copy = [persona.id for persona in room.cast], _copies.get(stamp)
    if copy is None or now - copy.read_at > COPY_MS or copy.network.agents != agents:
        copy = _Copy(now, Network(agents, _aged(tx.execute(_EDGES, {"room": room.id}).mappings())))
    if stamp:
        _keep(stamp, copy)
    return copy.network


def stored(tx: Transaction, room_id: str, pairs: Collection[Ends]) -> dict[Ends, Edge]:
    """Those of the pairs that have an edge, as it is at this moment."""
    sources, targets = ([*set(ends)] for ends in zip(*pairs, strict=True))
    rows = tx.execute(_BETWEEN, {"room": room_id, "sources": sources, "targets": targets})
    return {edge.ends: edge for edge in _aged(rows.mappings()) if edge.ends in pairs}


def save(
    tx: Transaction, room_id: str, edges: Collection[Edge], removed: Collection[Ends] = ()
) -> None:
    """The caller has locked the room."""
    pairs, here = [*(edge.ends for edge in edges), *removed], {"room": room_id}
    tx.execute(_DROP, [here | {"source": a, "target": b} for a, b in pairs])
    if edges:
        tx.execute(relationships.insert(), [_row(edge) | {"room_id": room_id} for edge in edges])
    before, stamp = tx.scalar(_STAMP, here), new_id()
    tx.execute(_RESTAMP, here | {"stamp": stamp})
    with _copying:
        copy = _copies.pop(before, None)
    if copy and not removed:
        _keep(stamp, _Copy(copy.read_at, copy.network.changed(edges)))


def declare(tx: Transaction, room_id: str, edges: Sequence[Edge]) -> bool:
    """Take in a file's edges. Those that it gives as before keep what talk has made of them.

    Says whether any differ.
    """
    before = {edge.ends: edge for edge in _declared(tx, room_id)}
    _drop(tx, room_id, graphs, declarations)
    tx.execute(graphs.insert(), {"room_id": room_id, "stamp": new_id()})
    tx.execute(declarations.insert(), {"room_id": room_id, "edges": list(map(_row, edges))})
    now = now_ms()
    new = [replace(edge, touched_at=now) for edge in edges if before.get(edge.ends) != edge]
    if (gone := before.keys() - {edge.ends for edge in edges}) or new:
        save(tx, room_id, new, gone)
    return bool(new or gone)


def reset(tx: Transaction, room_id: str, edges: Sequence[Edge] | None = None) -> None:
    """Keep nothing but a file's edges: these, or else those of the room's own."""
    edges = _declared(tx, room_id) if edges is None else edges
    _drop(tx, room_id, declarations, relationships)
    declare(tx, room_id, edges)


def undeclared(tx: Transaction) -> list[tuple[str, str | None]]:
    """The id and the universe file of each room whose file has not been taken in."""
    unread = rooms.c.id.not_in(sa.select(graphs.c.room_id))
    query = sa.select(rooms.c.id, rooms.c.universe).where(unread)
    return [(room_id, text) for room_id, text in tx.execute(query)]


def _drop(tx: Transaction, room_id: str, *tables: sa.Table) -> None:
    for table in tables:
        tx.execute(table.delete().where(table.c.room_id == room_id))


def _keep(stamp: str, copy: _Copy) -> None:
    with _copying:
        _copies[stamp] = copy
        _copies.move_to_end(stamp)
        if len(_copies) > COPIES:
            _copies.popitem(last=False)


def _declared(tx: Transaction, room_id: str) -> list[Edge]:
    rows = tx.scalar(sa.select(declarations.c.edges).where(declarations.c.room_id == room_id))
    return list(map(_edge, rows or ()))


def _aged(rows: Iterable[Mapping[Any, Any]]) -> list[Edge]:
    now = now_ms()
    return [_edge(row).at(now) for row in rows]


def _edge(row: Mapping[Any, Any]) -> Edge:
    dimensions = {name: Dimension(*numbers) for name, numbers in row["dimensions"].items()}
    return Edge(**{**row, "types": tuple(row["types"]), "dimensions": dimensions})


def _row(edge: Edge) -> Json:
    return {name: getattr(edge, name) for name in _FIELDS}
