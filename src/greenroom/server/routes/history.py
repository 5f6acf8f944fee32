"""An artifact's past: what changed between versions, and upgrading."""

from typing import Annotated

from fastapi import APIRouter, Query

from greenroom.core.ids import new_id
from greenroom.core.records import Artifact
from greenroom.server.context import Me, Services
from greenroom.server.routes.artifacts import LAST_VERSION
from greenroom.studio.history import Comparison, HistoryPage

router = APIRouter(tags=["stage"])


@router.get("/api/artifacts/{artifact_id}/history")
async def get_history(
    artifact_id: str,
    me: Me,
    app: Services,
    before: Annotated[int | None, Query(ge=1, le=LAST_VERSION)] = None,
) -> HistoryPage:
    """A page of versions, each with what it touched."""
    return await app.history.page(me, artifact_id, before)


@router.get("/api/artifacts/{artifact_id}/diff")
async def compare_versions(
    artifact_id: str,
    me: Me,
    app: Services,
    old: Annotated[int, Query(alias="from", ge=1, le=LAST_VERSION)],
    new: Annotated[int, Query(alias="to", ge=1, le=LAST_VERSION)],
) -> Comparison:
    """What turns one version into the other, in either direction."""
    return await app.history.compare(me, artifact_id, old, new)


@router.post("/api/artifacts/{artifact_id}/upgrade", status_code=202)
async def upgrade_artifact(artifact_id: str, me: Me, app: Services) -> Artifact:
    """Have a model bring it up to its vertical's schema. It is `revising` until then."""
    await app.upgrades.begin(me, artifact_id, new_id())
    return await app.studio.get(me, artifact_id)
