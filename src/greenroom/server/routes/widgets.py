"""Generated widgets: the sandbox that runs one, and the report that one has failed."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import Field

from greenroom.access.permissions import Right
from greenroom.core import limits
from greenroom.core.ids import derived_id
from greenroom.core.wire import Text, Wire
from greenroom.server.context import Me, Services
from greenroom.studio.frame import FRAME_POLICY, SANDBOX
from greenroom.verticals.lesson.widgets.repairing import page_of

router = APIRouter(tags=["widgets"])


class WidgetFailure(Wire):
    html: Text = Field(max_length=limits.WIDGET_CHARS.most)
    """The page that failed. If the scene has another by now, the report is ignored."""
    message: Text = Field(max_length=limits.ELEMENT_CHARS.most)


@router.get("/frame/widgets/sandbox", response_class=HTMLResponse)
async def get_sandbox() -> HTMLResponse:
    """An empty frame with no origin and no network, which becomes the page its parent sends.

    It holds no data, and needs no login: a page that reloads itself there sends no cookie.
    """
    return HTMLResponse(SANDBOX, headers={"Content-Security-Policy": FRAME_POLICY})


@router.post("/api/artifacts/{artifact_id}/widgets/{scene_id}/failure", status_code=204)
async def report_widget_failure(
    artifact_id: str, scene_id: str, body: WidgetFailure, me: Me, app: Services
) -> None:
    """A job repairs the page once, or else puts a slide in its place. Repeats begin nothing."""
    page = page_of(await app.studio.document(me, artifact_id, Right.BUILD), scene_id)
    if page and page.html == body.html:
        key = derived_id("repair", artifact_id, scene_id, page.html, page.repaired)
        await app.studio.revise(me, artifact_id, scene_id, body.message, key, repair=True)
