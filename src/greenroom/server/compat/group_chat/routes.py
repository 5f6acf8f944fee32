"""The routes. Each asks the same service as its counterpart under `/api/rooms`."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Response

from greenroom.core.errors import NotFound
from greenroom.core.ids import now_ms
from greenroom.core.records import Person
from greenroom.core.requests import Correction, RoomChanges
from greenroom.rooms import transcripts
from greenroom.server.compat.group_chat import asking, news
from greenroom.server.compat.group_chat.shapes import (
    GroupAgent,
    GroupChange,
    GroupConfig,
    GroupExport,
    GroupGraph,
    GroupMessage,
    GroupMode,
    GroupPage,
    GroupPost,
    GroupRound,
    GroupState,
)
from greenroom.server.compat.group_chat.spec_room import SpecRoom
from greenroom.server.context import Here, Me, Services
from greenroom.server.errors import PlainError, PlainErrorRoute
from greenroom.server.responses import EventStream, download
from greenroom.store.database import Transaction

router = APIRouter(
    prefix="/api",
    tags=["group chat"],
    route_class=PlainErrorRoute,
    responses={"4XX": {"model": PlainError, "description": "What went wrong, and what to do."}},
)


async def _spec(_: Me, here: Here) -> SpecRoom:
    if here.spec is None:
        hint = "Start it with `greenroom serve --spec universe.yaml`, or use /api/rooms."
        raise NotFound("no_universe", "This server was started without a universe.", hint)
    if not here.spec.exists:
        hint = "Restart the server to open a new one."
        raise NotFound("no_universe", "The universe's room has been deleted.", hint)
    return here.spec


Spec = Annotated[SpecRoom, Depends(_spec)]
Positive = Annotated[int, Query(ge=1)]


@router.get("/state")
async def get_group_state(me: Me, spec: Spec, app: Services) -> GroupState:
    return await app.db.read(_state, me, spec)


@router.get("/config")
async def get_group_config(me: Me, spec: Spec, app: Services) -> GroupConfig:
    room = await app.rooms.get(me, spec.id)
    return GroupConfig(
        name=spec.universe_name,
        description=room.description,
        type=spec.universe_type,
        agents=[GroupAgent.of(persona) for persona in room.cast],
    )


@router.post("/message")
async def ask_group(body: GroupPost, me: Me, spec: Spec, app: Services) -> GroupRound:
    """Returns once the round is over. While another is under way, only a command is taken."""
    return await asking.ask(app, me, spec, body.content)


@router.get("/messages")
async def list_group_messages(
    me: Me, spec: Spec, app: Services, page: Positive = 1, limit: Positive = 20
) -> GroupPage:
    """Page 1 is the newest, and each is oldest first."""
    room = await app.rooms.get(me, spec.id)
    said, total = await app.db.read(transcripts.numbered_page, me, spec.id, page, limit)
    shown = [GroupMessage.of(message, room.cast) for message in said]
    return GroupPage(messages=shown, page=page, total=total, has_more=total > page * limit)


@router.get("/events", response_class=EventStream, response_model=None)
async def follow_group(me: Me, spec: Spec, app: Services) -> EventStream:
    """The `state`, and then whatever happens."""
    batches = news.follow(app, me, spec)
    await anext(batches)  # A refusal gets its status.
    return EventStream(batches, retry=False)


@router.get("/export", response_model=GroupExport)
async def export_group(
    me: Me, spec: Spec, app: Services, format: Literal["json", "markdown"] = "json"
) -> GroupExport | Response:
    if format == "markdown":
        _, text = await app.db.read(transcripts.export, me, spec.id, format)
        return download(text, "text/markdown", spec.universe_name, "md")
    state = await app.db.read(_state, me, spec)
    return GroupExport(
        exported=now_ms(),
        universe=state.universe_id,
        participants=state.participants,
        messages=state.messages,
    )


@router.get("/mode")
async def get_group_mode(me: Me, spec: Spec, app: Services) -> GroupMode:
    return GroupMode(mode=(await app.rooms.get(me, spec.id)).mode)


@router.post("/mode")
async def set_group_mode(body: GroupMode, me: Me, spec: Spec, app: Services) -> GroupMode:
    await app.rooms.change(me, spec.id, RoomChanges(mode=body.mode))
    return body


@router.get("/relations")
async def get_group_relations(me: Me, spec: Spec, app: Services) -> GroupGraph:
    return GroupGraph.of(await app.relations.graph(me, spec.id))


@router.patch("/relations")
async def correct_group_relation(body: Correction, me: Me, spec: Spec, app: Services) -> GroupGraph:
    return GroupGraph.of(await app.relations.correct(me, spec.id, body))


@router.get("/relations/timeline")
async def get_group_timeline(me: Me, spec: Spec, app: Services) -> list[GroupChange]:
    """The latest 50 changes, newest first."""
    changes = await app.relations.timeline(me, spec.id)
    return [GroupChange(**dict(change)) for change in changes]


def _state(tx: Transaction, person: Person, spec: SpecRoom) -> GroupState:
    return GroupState.of(transcripts.snapshot(tx, person, spec.id), spec)
