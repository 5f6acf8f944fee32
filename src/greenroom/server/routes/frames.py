"""What an artifact's frame needs besides its page."""

import asyncio
import gzip
from collections.abc import Sequence

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from starlette.types import Receive, Scope, Send

from greenroom.app import App
from greenroom.server.context import Me, Owner, Services
from greenroom.server.doors import LOOPBACK_NAMES
from greenroom.studio import frame
from greenroom.studio.framing import SETTINGS, FrameSettings
from greenroom.studio.viewers import Sighting

router = APIRouter(tags=["stage"])


class _Page(HTMLResponse):
    """Compressed for other computers. On this one, that would only delay the stage."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        nearby = request.url.hostname in LOOPBACK_NAMES
        if not nearby and "gzip" in request.headers.get("accept-encoding", ""):
            self.body = await asyncio.to_thread(gzip.compress, self.body, 5)
            self.headers.update({"Content-Encoding": "gzip", "Content-Length": str(len(self.body))})
        await super().__call__(scope, receive, send)


async def frame_response(app: App, page: str, ancestors: Sequence[str] = ()) -> HTMLResponse:
    """A renderer's page, on an opaque origin and with no network but the hosts allowed."""
    hosts = (await app.db.run(SETTINGS.load)).hosts
    return _Page(page, headers={"Content-Security-Policy": frame.policy(hosts, ancestors)})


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
    artifact_id: str, request_id: str, body: Sighting, me: Me, app: Services
) -> None:
    await app.studio.viewers.settle(me, artifact_id, request_id, body)
