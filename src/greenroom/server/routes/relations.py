"""The relationships of a room's cast, and who in it is muted."""

from typing import Annotated

from fastapi import APIRouter, Query

from greenroom.core.relations import Graph, RelationshipChange
from greenroom.core.requests import Bond, Correction, OpenRoom
from greenroom.server.context import Me, Services

router = APIRouter(prefix="/api/rooms/{room_id}", tags=["relationships"])


@router.get("/relations")
async def get_relations(room_id: str, me: Me, app: Services) -> Graph:
    return await app.relations.graph(me, room_id)


@router.patch("/relations")
async def correct_relationship(room_id: str, body: Correction, me: Me, app: Services) -> Graph:
    """Set one value. The relationship and the dimension are made if they are missing."""
    return await app.relations.correct(me, room_id, body)


@router.put("/relations")
async def bond_agents(room_id: str, body: Bond, me: Me, app: Services) -> Graph:
    """Add a relationship of some type, or change the type of one."""
    return await app.relations.bond(me, room_id, body)


@router.delete("/relations")
async def remove_relationship(
    room_id: str, source: Annotated[str, Query(alias="from")], to: str, me: Me, app: Services
) -> Graph:
    return await app.relations.remove(me, room_id, source, to)


@router.post("/relations/reset")
async def reset_relations(room_id: str, me: Me, app: Services) -> Graph:
    """Go back to the relationships of the room's universe file, and empty the timeline."""
    return await app.relations.reset(me, room_id)


@router.get("/relations/timeline")
async def get_timeline(
    room_id: str,
    me: Me,
    app: Services,
    limit: Annotated[int, Query(ge=1)] = 50,
    source: Annotated[str | None, Query(alias="from")] = None,
    to: str | None = None,
) -> list[RelationshipChange]:
    """The latest changes, newest first: all, or those from or to one agent."""
    return await app.relations.timeline(me, room_id, limit, source=source, target=to)


@router.put("/muted/{agent_id:path}")
async def mute_agent(room_id: str, agent_id: str, me: Me, app: Services) -> OpenRoom:
    return await app.rooms.mute(me, room_id, [agent_id], muted=True)


@router.delete("/muted/{agent_id:path}")
async def unmute_agent(room_id: str, agent_id: str, me: Me, app: Services) -> OpenRoom:
    return await app.rooms.mute(me, room_id, [agent_id], muted=False)
