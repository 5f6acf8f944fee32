"""Ways to come by a cast, and to take one away as a file.

Each route imports its work when it is first asked, to keep the launch short.
"""

import asyncio

from fastapi import APIRouter, Response

from greenroom.core.default_cast import default_cast
from greenroom.core.records import Language
from greenroom.core.requests import OpenRoom
from greenroom.rooms import universe
from greenroom.rooms.casts.previews import (
    CastExample,
    CastOrder,
    CastPreview,
    PersonaFolder,
    preview,
)
from greenroom.server.context import Me, Owner, Services
from greenroom.server.responses import download
from greenroom.server.routes.rooms import UniverseFile

router = APIRouter(prefix="/api", tags=["universes"])


@router.get("/universes/examples")
async def list_example_casts(_: Owner) -> list[CastExample]:
    from greenroom.rooms.casts import examples

    return list(await asyncio.to_thread(examples.every))


@router.get("/universes/default")
async def get_default_cast(_: Owner, language: Language = "en") -> CastPreview:
    """The cast of a room that is given none."""
    from greenroom.rooms.universe.writing import write

    return preview(write(universe.Universe(cast=default_cast(language))))


@router.post("/universes/preview")
async def preview_universe(body: UniverseFile, _: Owner) -> CastPreview:
    """What a room would make of a `universe.yaml`. Nothing is stored."""
    return await asyncio.to_thread(preview, body.universe)


@router.post("/universes/from-folder")
async def read_personas(body: PersonaFolder, _: Owner) -> CastPreview:
    """A universe with an agent for each Markdown persona. Nothing is stored."""
    from greenroom.rooms.casts.folders import read_folder

    return await asyncio.to_thread(read_folder, body)


@router.post("/universes/generate")
async def generate_cast(body: CastOrder, _: Owner, app: Services) -> CastPreview:
    """A universe that a model invents from a description. Nothing is stored."""
    from greenroom.rooms.casts.generation import generate

    return await generate(body, app.models.llm(None, body.model))


@router.get("/rooms/{room_id}/universe", response_class=Response)
async def export_universe(room_id: str, me: Me, app: Services) -> Response:
    """Today's cast and relationships, as a `universe.yaml`."""
    from greenroom.rooms.casts.export import export

    text = await export(app.db, me, room_id)
    return download(text, "application/yaml; charset=utf-8", "universe", "yaml")


@router.post("/rooms/{room_id}/universe")
async def add_universe(room_id: str, body: UniverseFile, me: Owner, app: Services) -> OpenRoom:
    """Add the agents of a `universe.yaml` to the cast, less those whose names are taken."""
    from greenroom.rooms.casts.joining import join

    world = await asyncio.to_thread(universe.parse, body.universe)
    return await app.db.run(join, me, room_id, world)
