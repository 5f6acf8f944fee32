"""Setting agents up, and casting them in rooms."""

import asyncio

from fastapi import APIRouter

from greenroom.access import allowances
from greenroom.access.allowances import Allowance
from greenroom.agents.environment import INHERITED, Inherited
from greenroom.agents.external.adapter import PastConversation
from greenroom.core.records import Name, Person
from greenroom.core.requests import OpenRoom
from greenroom.core.wire import Wire, storable
from greenroom.rooms import roster_folders
from greenroom.rooms.roster_casts import CastAgent
from greenroom.rooms.roster_edits import NewSetup, SetupChanges
from greenroom.rooms.roster_kinds import KindInfo
from greenroom.rooms.roster_views import SetupList, SetupView
from greenroom.server.context import Me, Owner, Services
from greenroom.store import setups

router = APIRouter(prefix="/api", tags=["agents"])


class Casting(Wire):
    setup: Name


class TakingUp(Wire):
    resume_id: Name


@router.get("/admin/agent-types")
async def list_agent_types(_: Owner, app: Services) -> list[KindInfo]:
    """Programs are looked for on the PATH, and not run."""
    return await app.roster.kinds()


@router.get("/admin/agents")
async def list_setups(_: Owner, app: Services) -> SetupList:
    return SetupList(agents=await app.roster.every())


@router.post("/admin/agents", status_code=201)
async def add_setup(body: NewSetup, _: Owner, app: Services) -> SetupView:
    return await app.roster.add(body)


@router.patch("/admin/agents/{setup_id}")
async def change_setup(setup_id: str, body: SetupChanges, _: Owner, app: Services) -> SetupView:
    """`enabled: false` stops it and ends its work. Another folder revokes its allowances."""
    return await app.roster.change(setup_id, body)


@router.delete("/admin/agents/{setup_id}", status_code=204)
async def remove_setup(setup_id: str, _: Owner, app: Services) -> None:
    await app.roster.remove(setup_id)


@router.post("/admin/agents/{setup_id}/test")
async def test_setup(setup_id: str, _: Owner, app: Services) -> SetupView:
    """Spends no turn. The outcome is the reply's `checkup`, or else its `problem`."""
    return await app.roster.test(setup_id, app.models)


@router.get("/admin/agents/{setup_id}/conversations")
async def list_conversations(setup_id: str, _: Owner, app: Services) -> list[PastConversation]:
    """Those of its folder that a room could take up, the newest first."""
    return await app.roster.conversations(setup_id)


@router.get("/admin/agents/{setup_id}/allowances")
async def list_allowances(setup_id: str, _: Owner, app: Services) -> list[Allowance]:
    return await app.db.run(lambda tx: allowances.of_setup(tx, setups.get(tx, setup_id).id))


@router.delete("/admin/allowances/{allowance_id}", status_code=204)
async def revoke_allowance(allowance_id: str, _: Owner, app: Services) -> None:
    await app.db.run(allowances.remove, allowance_id)


@router.get("/admin/agent-environment")
async def get_agent_environment(_: Owner, app: Services) -> Inherited:
    """The names of the server's variables that agents' programs inherit."""
    return await app.db.run(INHERITED.load)


@router.put("/admin/agent-environment")
async def set_agent_environment(body: Inherited, _: Owner, app: Services) -> Inherited:
    """Without `names`, the usual ones."""
    await app.db.run(INHERITED.save, body)
    return body


@router.get("/admin/folders")
async def suggest_folders(_: Owner, typed: str = "") -> list[str]:
    """Completions of a path on the server's machine."""
    return await asyncio.to_thread(roster_folders.suggestions, storable(typed))


@router.get("/admin/members")
async def list_members(_: Owner, app: Services) -> list[Person]:
    """Those who can be granted an agent: the members of any room."""
    return await app.roster.members()


@router.get("/rooms/{room_id}/agents")
async def list_cast_agents(room_id: str, me: Me, app: Services) -> list[CastAgent]:
    """The agents of the cast that have a setup."""
    return await app.roster.casts.of_room(me, room_id)


@router.post("/rooms/{room_id}/agents", status_code=201)
async def cast_agent(room_id: str, body: Casting, me: Me, app: Services) -> OpenRoom:
    """It joins the end of the cast, under a short id such as `claude`."""
    return await app.roster.casts.add(me, room_id, body.setup)


@router.put("/rooms/{room_id}/agents/{agent_id}/conversation", status_code=204)
async def take_up_conversation(
    room_id: str, agent_id: str, body: TakingUp, me: Me, app: Services
) -> None:
    """From its next turn, it goes on with a conversation that began elsewhere."""
    await app.roster.casts.take_up(me, room_id, agent_id, body.resume_id)


@router.delete("/rooms/{room_id}/agents/{agent_id}/conversation", status_code=204)
async def begin_afresh(room_id: str, agent_id: str, me: Me, app: Services) -> None:
    await app.roster.casts.take_up(me, room_id, agent_id, None)
