"""The kinds of artifact that can be made here, plug-ins included."""

from collections.abc import Mapping

from fastapi import APIRouter

from greenroom.core.records import Language
from greenroom.server.context import Me, Services
from greenroom.studio.data.model import Strict

router = APIRouter(prefix="/api", tags=["stage"])


class VerticalInfo(Strict):
    name: str
    summary: Mapping[Language, str]
    collects: bool
    """It has tables, the query API and a public link."""
    opens: bool
    """It takes answers only while it is published."""
    exports: list[str]


@router.get("/verticals")
async def list_verticals(me: Me, app: Services) -> list[VerticalInfo]:
    manifests = (vertical.manifest for vertical in app.studio.verticals)
    return [
        VerticalInfo(
            name=each.name,
            summary=each.summary,
            collects=each.collects,
            opens=each.opens,
            exports=each.formats,
        )
        for each in manifests
    ]
