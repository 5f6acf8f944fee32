"""The way to pictures, video and web search. Each is off until the owner sets it up."""

from typing import Literal

from greenroom.core.records import Citation
from greenroom.store.database import Database

Kind = Literal["search", "image", "video"]


class Media:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def start(self) -> None:
        """Load the saved settings."""

    async def close(self) -> None: ...

    def offers(self, kind: Kind, asked: bool | None = None) -> bool:
        """A provider is set up, and this build asks for it or leaves it to the settings."""
        return False

    async def search(self, query: str) -> list[Citation]:
        """Each has its `url`, and what the page says as its `quote`. Failures are `ModelFailed`."""
        return []
