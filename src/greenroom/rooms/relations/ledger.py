"""Relationships as rows. A round reads them all, so the rooms in use keep a copy in memory."""

import threading
from collections import OrderedDict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

import sqlalchemy as sa

from greenroom.core import limits
from greenroom.core.events import RelationsChanged
from greenroom.core.ids import new_id, now_ms
from greenroom.core.records import Room
from greenroom.core.relations import RelationshipChange
from greenroom.core.wire import Json
from greenroom.rooms.relations.edge import Dimension, Edge, Ends
from greenroom.rooms.relations.network import Network
from greenroom.store import log
from greenroom.store.database import Transaction
from greenroom.store.tables import rooms
from greenroom.store.tables.relating import graphs, relationship_changes, relationships

COPIES = 128
# A copy holds decayed values, so it is not used for longer than this.
COPY_MS = 3_600_000

_FIELDS = [each.name for each in fields(Edge)]
_copies: OrderedDict[str, tuple[int, Mapping[Ends, Edge]]] = OrderedDict()
"""By stamp. That of a transaction that was rolled back is never asked for."""
_copying = threading.Lock()


def network(tx: Transaction, room: Room) -> Network:
    return Network([persona.id for persona in room.cast], _edges(tx, room.id))


def stored(tx: Transaction, room_id: str, pairs: Collection[Ends]) -> dict[Ends, Edge]:
    """Those of the pairs that have an edge, as it is at this moment."""
    column = relationships.c
    wanted = column.source.in_({s for s, _ in pairs}), column.target.in_({t for _, t in pairs})
    return {ends: edge for ends, edge in _read(tx, room_id, *wanted).items() if ends in pairs}


def save(
    tx: Transaction, room_id: str, edges: Collection[Edge], removed: Collection[Ends] = ()
) -> None:
    """The caller has locked the room."""
    changed = {edge.ends: edge for edge in edges}
    if pairs := [*changed, *removed]:
        tx.execute(relationships.delete().where(_pair(relationships, room_id)), _bound(pairs))
    if edges:
        tx.execute(relationships.insert(), [_row(edge) | {"room_id": room_id} for edge in edges])
    before, stamp = _stamp(tx, room_id), new_id()
    tx.execute(graphs.update().where(graphs.c.room_id == room_id).values(stamp=stamp))
    with _copying:
        if (copy := _copies.pop(before, None)) and not removed:
            _copies[stamp] = copy[0], {**copy[1], **changed}


def declare(tx: Transaction, room_id: str, edges: Sequence[Edge]) -> bool:
    """Take in a file's edges. Those that it gives as before keep what talk has made of them.

    Says whether any differ.
    """
    before = {edge.ends: edge for edge in _declared(tx, room_id)}
    tx.execute(graphs.delete().where(graphs.c.room_id == room_id))
    row = {"room_id": room_id, "stamp": new_id(), "declared": list(map(_row, edges))}
    tx.execute(graphs.insert(), row)
    now = now_ms()
    new = [replace(edge, touched_at=now) for edge in edges if before.get(edge.ends) != edge]
    if (gone := before.keys() - {edge.ends for edge in edges}) or new:
        save(tx, room_id, new, gone)
    return bool(new or gone)


def reset(tx: Transaction, room_id: str) -> None:
    edges = _declared(tx, room_id)
    for table in (graphs, relationships, relationship_changes):
        tx.execute(table.delete().where(table.c.room_id == room_id))
    declare(tx, room_id, edges)


def undeclared(tx: Transaction) -> list[tuple[str, str | None]]:
    """The id and the universe file of each room whose file has not been taken in."""
    unread = rooms.c.id.not_in(sa.select(graphs.c.room_id))
    query = sa.select(rooms.c.id, rooms.c.universe).where(unread)
    return [(room_id, text) for room_id, text in tx.execute(query)]


def announce(tx: Transaction, room_id: str, changes: Sequence[RelationshipChange] = ()) -> None:
    """Tell the room, and add the changes to the timeline, where they push out an edge's oldest."""
    number = log.append(tx, room_id, RelationsChanged(changes=list(changes)))
    if not changes:
        return
    table, announced = relationship_changes, {"room_id": room_id, "number": number}
    rows = [
        announced | {"place": place, "source": c.source, "target": c.target, "data": c.json_value()}
        for place, c in enumerate(changes)
    ]
    tx.execute(table.insert(), rows)
    newest = (
        sa.select(table.c.number, table.c.place)
        .where(_pair(table, room_id))
        .order_by(table.c.number.desc(), table.c.place.desc())
        .limit(limits.EDGE_CHANGES.most)
        .correlate(None)
    )
    older = sa.tuple_(table.c.number, table.c.place).not_in(newest)
    pairs = {(each.source, each.target) for each in changes}
    tx.execute(table.delete().where(_pair(table, room_id), older), _bound(pairs))


def timeline(
    tx: Transaction, room_id: str, limit: int, source: str | None, target: str | None
) -> list[RelationshipChange]:
    column = relationship_changes.c
    query = sa.select(column.data).where(column.room_id == room_id)
    for end, agent_id in ((column.source, source), (column.target, target)):
        query = query if agent_id is None else query.where(end == agent_id)
    query = query.order_by(column.number.desc(), column.place.desc()).limit(limit)
    return [RelationshipChange.model_validate(data) for data in tx.execute(query).scalars()]


def _edges(tx: Transaction, room_id: str) -> Mapping[Ends, Edge]:
    stamp, now = _stamp(tx, room_id), now_ms()
    with _copying:
        copy = _copies.pop(stamp, None)
    if copy is None or now - copy[0] > COPY_MS:
        copy = now, _read(tx, room_id)
    with _copying:
        if stamp:
            _copies[stamp] = copy
        if len(_copies) > COPIES:
            _copies.popitem(last=False)
    return copy[1]


def _stamp(tx: Transaction, room_id: str) -> str:
    return tx.scalar(sa.select(graphs.c.stamp).where(graphs.c.room_id == room_id)) or ""


def _declared(tx: Transaction, room_id: str) -> list[Edge]:
    rows = tx.scalar(sa.select(graphs.c.declared).where(graphs.c.room_id == room_id))
    return list(map(_edge, rows or ()))


def _read(tx: Transaction, room_id: str, *wanted: sa.ColumnElement[bool]) -> dict[Ends, Edge]:
    columns = (relationships.c[name] for name in _FIELDS)
    query, now = sa.select(*columns).where(relationships.c.room_id == room_id, *wanted), now_ms()
    return {edge.ends: edge.at(now) for edge in map(_edge, tx.execute(query).mappings())}


def _edge(row: Mapping[Any, Any]) -> Edge:
    dimensions = {name: Dimension(*numbers) for name, numbers in row["dimensions"].items()}
    return Edge(**{**row, "types": tuple(row["types"]), "dimensions": dimensions})


def _row(edge: Edge) -> Json:
    return {name: getattr(edge, name) for name in _FIELDS}


def _pair(table: sa.Table, room_id: str) -> sa.ColumnElement[bool]:
    ends = table.c.source == sa.bindparam("one"), table.c.target == sa.bindparam("other")
    return sa.and_(table.c.room_id == room_id, *ends)


def _bound(pairs: Collection[Ends]) -> list[Json]:
    return [{"one": source, "other": target} for source, target in pairs]
