"""Generated widgets: the sandbox that runs one, and the report that one has failed."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from greenroom.server.context import Me
from greenroom.studio.frame import FRAME_POLICY, SANDBOX

router = APIRouter(tags=["widgets"])


@router.get("/frame/widgets/sandbox", response_class=HTMLResponse)
async def get_sandbox(_: Me) -> HTMLResponse:
    """An empty frame with no origin and no network, which becomes the page its parent sends."""
    return HTMLResponse(SANDBOX, headers={"Content-Security-Policy": FRAME_POLICY})
