"""A universe's agents join a room's cast, and those who were there stay as they are."""

from dataclasses import replace

from greenroom.access.permissions import Right, enter
from greenroom.core import limits
from greenroom.core.ids import now_ms
from greenroom.core.records import Person, Room
from greenroom.core.requests import OpenRoom
from greenroom.rooms import casting
from greenroom.rooms.relations import declared, ledger, timeline
from greenroom.rooms.universe import PERSON_IDS, Universe
from greenroom.store import rooms
from greenroom.store.database import Transaction


def join(tx: Transaction, person: Person, room_id: str, world: Universe) -> OpenRoom:
    """They bring their relationships, also those with agents that the room has already."""
    inside = enter(tx, person, room_id, Right.MANAGE)
    room = rooms.get(tx, room_id, lock=True)
    new = casting.with_setups(tx, _newcomers(room, world))
    limits.CAST_AGENTS.check(len(room.cast) + len(new.cast))
    room = rooms.save(tx, room.model_copy(update={"cast": [*room.cast, *new.cast]}))
    joined = {each.id for each in new.cast}
    present = {each.id for each in room.cast} | PERSON_IDS
    edges = [
        replace(edge, touched_at=now_ms())
        for edge in declared.edges_of(world)
        if joined.intersection(edge.ends) and present.issuperset(edge.ends)
    ]
    if edges:
        ledger.save(tx, room_id, edges)
        timeline.announce(tx, room_id)
    return OpenRoom(**dict(room), role=inside.role, warnings=new.warnings)


def _newcomers(room: Room, world: Universe) -> Universe:
    """Without the agents and the aliases that someone in the room answers to."""
    taken = {name.lower() for each in room.cast for name in each.names}
    cast, warnings = [], list(world.warnings)
    for persona in world.cast:
        if clash := next((n for n in (persona.name, persona.id) if n.lower() in taken), None):
            warnings.append(f"{persona.name} was left out: an agent here answers to “{clash}”.")
        else:
            aliases = [alias for alias in persona.aliases if alias.lower() not in taken]
            cast.append(persona.model_copy(update={"aliases": aliases}))
    return replace(world, cast=cast, warnings=warnings)
