"""The query API of an artifact that collects data."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse

from greenroom.core.wire import Json
from greenroom.server.context import Me, Services
from greenroom.studio.data.requests import DataRequest

router = APIRouter(tags=["data"])

Framed = Annotated[bool, Query(description="Ask as a renderer does: without an editor's rights.")]


@router.get("/api/artifacts/{artifact_id}/data", response_model=Json)
async def describe_data(
    artifact_id: str, me: Me, app: Services, framed: Framed = False
) -> Response:
    """The entities, fields, JSON Schemas, operators and actions that you may use."""
    return await query_data(artifact_id, DataRequest(op="describe"), me, app, framed)


@router.post("/api/artifacts/{artifact_id}/data", response_model=Json)
async def query_data(
    artifact_id: str, body: DataRequest, me: Me, app: Services, framed: Framed = False
) -> Response:
    """One request of the query API. A write is answered once it is on disk."""
    return JSONResponse(await app.data.query(me, artifact_id, body, framed=framed))
