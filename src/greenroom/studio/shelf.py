"""Sources, as far as each person may reach them."""

from collections.abc import Sequence

from greenroom.core.briefing import Excerpt
from greenroom.core.records import Person
from greenroom.sources.service import Sources
from greenroom.store.database import Database, Transaction


def adopt(tx: Transaction, person: Person, room_id: str, excerpts: Sequence[Excerpt]) -> None:
    """Refuse excerpts that the person cannot use, and let the room's people open the others."""


class Shelf:
    def __init__(self, db: Database, sources: Sources) -> None:
        self._db, self._sources = db, sources
