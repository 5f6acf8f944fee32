"""What an artifact's frame needs besides its page."""

from collections.abc import Sequence

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from greenroom.app import App
from greenroom.server.context import Me, Owner, Services
from greenroom.studio import frame
from greenroom.studio.framing import SETTINGS, FrameSettings
from greenroom.studio.viewers import Verdict

router = APIRouter(tags=["stage"])


async def frame_response(app: App, page: str, ancestors: Sequence[str] = ()) -> HTMLResponse:
    """A renderer's page, on an opaque origin and with no network but the hosts allowed."""
    hosts = (await app.db.run(SETTINGS.load)).hosts
    return HTMLResponse(page, headers={"Content-Security-Policy": frame.policy(hosts, ancestors)})


@router.get("/api/admin/frames")
async def get_frame_settings(_: Owner, app: Services) -> FrameSettings:
    return await app.db.run(SETTINGS.load)


@router.put("/api/admin/frames")
async def set_frame_settings(body: FrameSettings, _: Owner, app: Services) -> FrameSettings:
    """Where renderers may load from, and which sites may embed a Studio."""
    await app.db.run(SETTINGS.save, body)
    return body


@router.post("/api/artifacts/{artifact_id}/trials/{request_id}", status_code=204)
async def claim_trial(artifact_id: str, request_id: str, me: Me, app: Services) -> None:
    """Take on a `screenshot` event. Only the first browser to ask is given it."""
    await app.studio.viewers.claim(me, artifact_id, request_id)


@router.put("/api/artifacts/{artifact_id}/trials/{request_id}", status_code=204)
async def settle_trial(
    artifact_id: str, request_id: str, body: Verdict, me: Me, app: Services
) -> None:
    await app.studio.viewers.settle(me, artifact_id, request_id, body)
