"""The documents that people have uploaded."""

from collections.abc import Sequence

from greenroom.core.briefing import Excerpt
from greenroom.sources.reading import Passage, Reading
from greenroom.store.database import Database
from greenroom.store.files import Files


class Sources:
    def __init__(self, db: Database, files: Files) -> None:
        self._db, self._files = db, files

    async def reading(self, excerpts: Sequence[Excerpt], text: str = "") -> Reading:
        """Every part of a build asks for it, so it is made once."""
        return Reading([Passage(text)] if text else [])
