"""How the pages of sources look, and the pictures on them. A PDF's are drawn when first wanted."""

import asyncio
from contextlib import suppress
from pathlib import Path

from greenroom.core.errors import GreenroomError, NotFound
from greenroom.sources import catalog
from greenroom.sources.parsing import ORIGINAL
from greenroom.sources.records import Source, SourcePage
from greenroom.sources.workers import Workers
from greenroom.store.database import Database


class Gallery:
    def __init__(self, db: Database, root: Path, workers: Workers) -> None:
        self._db, self._root, self._workers = db, root, workers

    async def image(self, source: Source, page: SourcePage, index: int) -> Path:
        """A PDF's page has one, which is the whole page. Another's images are its pictures."""
        folder = self._root / source.id
        if not 0 <= index < image_count(source, page):
            raise NotFound("no_such_file", "This page has no such image.")
        if source.kind != "pdf":
            return folder / page.pictures[index]
        drawn = folder / f"page-{page.number}.jpeg"
        if not await asyncio.to_thread(drawn.is_file):
            await self._workers.ask(source.name, "pdf.draw", folder / ORIGINAL, page.number, drawn)
        return drawn

    async def figures(self, source_id: str, number: int) -> list[bytes]:
        """The pictures worth showing from a page, the best first. Failing costs only those."""
        folder = self._root / source_id
        with suppress(GreenroomError, OSError):
            source = await self._db.run(catalog.get, source_id)
            if source.kind == "pdf":
                names = await self._workers.ask(
                    source.name, "figures.cut_out", folder / ORIGINAL, number
                )
            else:
                pages = await self._db.run(catalog.pages, source_id, [number])
                names = [name for page in pages for name in page.pictures]
            return [await asyncio.to_thread((folder / name).read_bytes) for name in names]
        return []


def image_count(source: Source, page: SourcePage) -> int:
    return 1 if source.kind == "pdf" else len(page.pictures)
