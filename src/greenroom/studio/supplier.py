"""Gathers the supplies of each artifact."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from greenroom.core.events import OutlineDraft
from greenroom.models.media.service import Media
from greenroom.sources.service import Sources
from greenroom.store import rooms
from greenroom.store.database import Database
from greenroom.store.files import Files
from greenroom.studio import pictures
from greenroom.studio.artifacts import Work
from greenroom.studio.supplies import Supplies
from greenroom.studio.vertical import Brief, Vertical

Supply = Callable[[Work], Awaitable[Vertical[Any]]]


class Supplier:
    def __init__(self, db: Database, files: Files, sources: Sources, media: Media) -> None:
        self._db, self._files, self._sources, self._media = db, files, sources, media

    async def __call__(self, work: Work) -> Vertical[Any]:
        """The artifact's vertical, equipped to write it."""

        async def keep(data: bytes, extension: str) -> str:
            name = await asyncio.to_thread(self._files.put, work.room_id, work.id, data, extension)
            return pictures.PREFIX + name

        def sketch(titles: list[str]) -> None:
            self._db.feed.publish(work.room_id, OutlineDraft(artifact_id=work.id, titles=titles))

        brief, room = work.brief or Brief(text=""), await self._db.run(rooms.get, work.room_id)
        reading = await self._sources.reading(brief.sources, brief.source)
        return work.vertical.equipped(
            Supplies(reading=reading, cast=room.cast, media=self._media, keep=keep, sketch=sketch)
        )


async def unsupplied(work: Work) -> Vertical[Any]:
    return work.vertical
