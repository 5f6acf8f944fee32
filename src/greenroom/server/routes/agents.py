"""Setting agents up."""

from fastapi import APIRouter

from greenroom.core.ids import new_id
from greenroom.core.setups import AgentSetup
from greenroom.core.wire import Json
from greenroom.server.context import Owner, Services
from greenroom.store import setups

router = APIRouter(prefix="/api", tags=["agents"])


@router.post("/admin/agents", status_code=201)
async def add_setup(body: Json, _: Owner, app: Services) -> Json:
    await app.db.run(setups.save, setup := AgentSetup.model_validate(body | {"id": new_id()}))
    return {"id": setup.id}


@router.patch("/admin/agents/{setup_id}")
async def change_setup(setup_id: str, body: Json, _: Owner, app: Services) -> Json:
    saved = await app.db.run(setups.get, setup_id)
    await app.db.run(setups.save, AgentSetup.model_validate(saved.json_value() | body))
    return {"id": setup_id}
