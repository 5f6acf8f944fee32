"""A room's cast and relationships, as they are today, as a `universe.yaml`."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import sqlalchemy as sa

from greenroom.access.permissions import Right, enter
from greenroom.agents.external import openclaw
from greenroom.agents.external.openclaw import installation
from greenroom.core.errors import Conflict, GreenroomError
from greenroom.core.records import Person, Persona, Room
from greenroom.core.setups import AgentSetup
from greenroom.rooms import universe
from greenroom.rooms.relations import declared, ledger
from greenroom.rooms.relations.edge import Dimension, Edge
from greenroom.rooms.universe import PERSON_IDS, Post, Relationship, Universe
from greenroom.rooms.universe.writing import write
from greenroom.store import rooms, setups, tables
from greenroom.store.database import Database, Transaction

USUAL_CONFIDENCE = Dimension(0).confidence


async def export(db: Database, person: Person, room_id: str) -> str:
    """Only for the owner, as nobody else has seen the file that the room came from."""

    def gather(tx: Transaction) -> tuple[Room, list[Edge], str | None, Sequence[AgentSetup]]:
        enter(tx, person, room_id, Right.MANAGE)
        room = rooms.get(tx, room_id)
        original = tx.scalar(sa.select(tables.rooms.c.universe).where(tables.rooms.c.id == room_id))
        return room, list(ledger.network(tx, room)), original, setups.every(tx)

    return await asyncio.to_thread(file_of, *await db.read(gather))


def file_of(
    room: Room, edges: Collection[Edge], original: str | None, known: Sequence[AgentSetup]
) -> str:
    if not room.cast:
        raise Conflict("empty_cast", "This room has no agents to export.", "Add one first.")
    began = Universe()
    with suppress(GreenroomError):  # It may be over a limit that is newer than the room.
        began = universe.parse(original or "")
    world = Universe(
        room.name,
        room.description,
        room.cast,
        posts={each.id: _post(each, began.posts.get(each.id), known) for each in room.cast},
        relationships=list(_relationships(room, edges, began)),
        plan=began.plan,
    )
    return write(world, original if began.cast else None)


def _post(persona: Persona, before: Post | None, known: Sequence[AgentSetup]) -> Post:
    """Who plays it. Of a setup there is only its name, which another Greenroom can match."""
    blank = Post(line=0, type="", setup="", rank="", permissions=[], capabilities=[])
    if not persona.setup:
        stated = persona.type != "model" or (before and before.type == "model")
        return replace(blank, type=persona.type if stated else "")
    setup = next((each for each in known if each.id == persona.setup), None)
    if setup is None:
        return replace(blank, setup=persona.setup)
    own = openclaw.TYPE, installation.agent_id(persona.id), None
    if (setup.type, setup.agent.lower(), setup.worker) == own:
        return replace(blank, type=openclaw.TYPE)
    shared = Counter(each.name.lower() for each in known)[setup.name.lower()] > 1
    return replace(blank, setup=setup.id if shared else setup.name)


def _relationships(room: Room, edges: Collection[Edge], began: Universe) -> Iterator[Relationship]:
    """In the cast's order. A pair that nothing has changed is written as the file gave it."""
    ids = dict.fromkeys([*(each.id for each in room.cast), *sorted(PERSON_IDS)])
    places = {agent_id: place for place, agent_id in enumerate(ids)}
    present = [each for each in edges if each.source in places and each.target in places]
    at_first = {edge.ends: _stated(edge) for edge in declared.edges_of(began)}
    given = defaultdict(list)
    for tie in began.relationships:
        given[tie.source, tie.target].append(tie)
    for edge in sorted(present, key=lambda each: (places[each.source], places[each.target])):
        now = _stated(edge)
        unchanged = at_first.get(edge.ends) == now
        yield from given[edge.source.lower(), edge.target.lower()] if unchanged else now


def _stated(edge: Edge) -> list[Relationship]:
    """Less the confidences that go without saying."""
    ties = list(declared.relationships_of([edge]))
    for tie in ties:
        for name, (value, sure) in tie.dimensions.items():
            tie.dimensions[name] = value, None if sure == USUAL_CONFIDENCE else sure
    return ties
