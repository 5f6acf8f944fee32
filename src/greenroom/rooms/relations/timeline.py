"""The changes of a room's relationships, of which each edge remembers the latest."""

from collections.abc import Sequence

import sqlalchemy as sa

from greenroom.core import limits
from greenroom.core.events import RelationsChanged
from greenroom.core.relations import RelationshipChange
from greenroom.store import log
from greenroom.store.database import Transaction
from greenroom.store.tables.relating import relationship_changes as table

_OF_EDGE = [table.c[name] == sa.bindparam(name) for name in ("room_id", "source", "target")]
_NEWEST_FIRST = table.c.number.desc(), table.c.place.desc()
_KEPT = (
    sa.select(table.c.number, table.c.place)
    .where(*_OF_EDGE)
    .order_by(*_NEWEST_FIRST)
    .limit(limits.EDGE_CHANGES.most)
    .correlate(None)
)
_FORGET = table.delete().where(*_OF_EDGE, sa.tuple_(table.c.number, table.c.place).not_in(_KEPT))


def announce(tx: Transaction, room_id: str, changes: Sequence[RelationshipChange] = ()) -> None:
    """Tell the room that its graph has changed, and remember how."""
    number = log.append(tx, room_id, RelationsChanged(changes=list(changes)))
    edges = [{"room_id": room_id, "source": c.source, "target": c.target} for c in changes]
    if rows := [
        edges[place] | {"number": number, "place": place, "data": change.json_value()}
        for place, change in enumerate(changes)
    ]:
        tx.execute(table.insert(), rows)
        tx.execute(_FORGET, edges)


def latest(
    tx: Transaction, room_id: str, limit: int, source: str | None, target: str | None
) -> list[RelationshipChange]:
    query = sa.select(table.c.data).where(table.c.room_id == room_id)
    for end, agent_id in ((table.c.source, source), (table.c.target, target)):
        query = query if agent_id is None else query.where(end == agent_id)
    found = tx.execute(query.order_by(*_NEWEST_FIRST).limit(limit)).scalars()
    return [RelationshipChange.model_validate(data) for data in found]


def restart(tx: Transaction, room_id: str) -> None:
    """For a graph that has been replaced."""
    tx.execute(table.delete().where(table.c.room_id == room_id))
    announce(tx, room_id)
