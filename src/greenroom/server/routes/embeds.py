"""A Studio inside another site's page."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from importlib.resources import files

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from greenroom.access.permissions import Right
from greenroom.app import App
from greenroom.core import events
from greenroom.core.errors import Forbidden, GreenroomError
from greenroom.core.events import Entry
from greenroom.core.records import Artifact, Delegate
from greenroom.core.wire import Wire
from greenroom.server import tickets
from greenroom.server.context import Me, Services, Token
from greenroom.server.responses import EventStream
from greenroom.server.routes.frames import frame_response
from greenroom.server.tickets import Ticket
from greenroom.store.database import Transaction
from greenroom.studio import artifacts
from greenroom.studio.data.model import Strict
from greenroom.studio.framing import SETTINGS, Origin

router = APIRouter(tags=["embedding"])


class NewTicket(Wire):
    origin: Origin
    """Of the page that embeds the Studio."""


class IssuedTicket(Strict):
    ticket: str
    expires_at: int


class Embedding(Strict):
    origin: str
    artifact: Artifact
    """Its `frameUrl` needs no cookie, and opens for two minutes."""
    editor: bool


@router.post("/api/artifacts/{artifact_id}/tickets", status_code=201)
async def issue_ticket(artifact_id: str, body: NewTicket, me: Me, app: Services) -> IssuedTicket:
    """Lets a page of an allowed site use this one artifact's Studio, with your rights."""
    if isinstance(me, Delegate):
        raise Forbidden("forbidden", "Only a person may issue a ticket.")
    ticket = Ticket(
        purpose="studio",
        person_id=me.id,
        artifact_id=artifact_id,
        origin=body.origin,
        expires_at=tickets.expiry("studio"),
    )
    token = await app.db.run(tickets.issue, ticket)
    return IssuedTicket(ticket=token, expires_at=ticket.expires_at)


@router.get("/api/artifacts/{artifact_id}/embed")
async def get_embedding(artifact_id: str, me: Me, token: Token, app: Services) -> Embedding:
    """What an embedded Studio shows. It takes a ticket."""

    def describe(tx: Transaction) -> Embedding:
        ticket = tickets.read(tx, token, "studio")
        artifact, inside = artifacts.reach(tx, me, artifact_id, Right.READ)
        ticket.purpose, ticket.version = "frame", artifact.version
        ticket.expires_at = tickets.expiry("frame")
        artifact.frame_url = f"/frame/embed/{tickets.issue(tx, ticket)}"
        return Embedding(origin=ticket.origin, artifact=artifact, editor=inside.role != "guest")

    return await app.db.run(describe)


@router.get(
    "/api/artifacts/{artifact_id}/embed/events", response_class=EventStream, response_model=None
)
async def follow_embedding(artifact_id: str, me: Me, token: Token, app: Services) -> EventStream:
    """The room's events about this artifact, from now on. It takes a ticket."""
    await app.db.run(tickets.read, token, "studio")
    room_id = (await app.studio.get(me, artifact_id)).room_id
    own = _about(app, artifact_id, token, app.conversation.follow(me, room_id))
    batches = app.studio.viewers.attend(me, room_id, own, artifact_id)
    await anext(batches)
    return EventStream(batches)


@router.get("/frame/embed/{ticket}", response_class=HTMLResponse)
async def get_embedded_frame(ticket: str, app: Services) -> HTMLResponse:
    shown = await app.db.run(tickets.read, ticket, "frame")
    person = await app.db.run(tickets.bearer, shown)
    page = await app.studio.frame(person, shown.artifact_id, shown.version)
    return await frame_response(app, page, (await app.db.run(SETTINGS.load)).embedders)


@router.get("/embed.js", include_in_schema=False)
def get_embed_client() -> Response:
    script = (files("greenroom.server") / "embed.js").read_bytes()
    return Response(script, media_type="text/javascript")


async def _about(
    app: App, artifact_id: str, token: str, batches: AsyncGenerator[list[Entry], None]
) -> AsyncGenerator[list[Entry], None]:
    """Ends when the ticket does. The page then asks again, and is told why."""
    with suppress(GreenroomError):
        async with aclosing(batches):
            async for batch in batches:
                own = [entry for entry in batch if _subject(entry.event) == artifact_id]
                if own and not isinstance(own[-1].event, events.ArtifactDeleted):
                    ticket = await app.db.run(tickets.read, token, "studio")
                    await app.db.run(tickets.bearer, ticket)
                yield own


def _subject(event: events.Event) -> str | None:
    match event:
        case events.ArtifactChanged() | events.ArtifactDeleted():
            return event.id
        case events.DataChanged() | events.ScreenshotWanted():
            return event.artifact_id
    return None
