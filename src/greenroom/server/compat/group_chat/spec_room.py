"""The one room that these routes are about."""

import asyncio
from dataclasses import dataclass, field

from greenroom.access.permissions import roles
from greenroom.app import App
from greenroom.core.requests import NewRoom
from greenroom.rooms import universe


@dataclass
class SpecRoom:
    """What is kept of the file, so that no request reads it again."""

    id: str
    universe_name: str
    universe_type: str
    warnings: list[str]
    exists: bool = True
    """`/health` asks, and must not wait for the database."""
    posting: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held from finding the room idle until the message is in its inbox."""


async def open_spec_room(app: App, new: NewRoom) -> SpecRoom:
    owner = await app.owner()
    room = await app.rooms.create(owner, new)
    world = await asyncio.to_thread(universe.parse, new.universe or "")
    spec = SpecRoom(room.id, world.name or "universe", world.type or "hybrid", room.warnings)

    async def look_again() -> None:
        spec.exists = room.id in await app.db.run(roles, owner, room.id)

    app.rooms.after_delete.append(look_again)
    return spec
