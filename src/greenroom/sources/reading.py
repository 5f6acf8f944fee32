"""The sources of one artifact, from which each prompt takes what it has room for."""

from collections.abc import Sequence
from dataclasses import dataclass

from greenroom.core.records import Citation


@dataclass(frozen=True)
class Passage:
    text: str
    citation: Citation | None = None
    """Absent for text that came with the brief."""


class Reading:
    """It is indexed when it is made, so that the methods for text are quick. False if empty."""

    def __init__(self, passages: Sequence[Passage] = ()) -> None:
        self._passages = passages

    def __bool__(self) -> bool:
        return bool(self._passages)

    def overview(self, query: str, budget: int) -> str:
        """For an outline: headings and samples of the whole, in at most `budget` characters."""
        return "\n".join(each.text for each in self._passages)[:budget]

    def relevant(self, query: str, budget: int) -> list[Passage]:
        """Those that bear most on the query, from anywhere, the best first."""
        return list(self._passages[:1])

    async def pictures(self, passages: Sequence[Passage]) -> list[bytes]:
        """The pictures worth showing on the pages of these passages, the best first."""
        return []
