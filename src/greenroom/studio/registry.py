"""The kinds of artifact that this installation has."""

from collections.abc import Iterable, Iterator
from typing import Any

from greenroom.core.errors import Invalid
from greenroom.core.plugins import load_plugins
from greenroom.studio.vertical import Vertical


class Verticals:
    def __init__(self, verticals: Iterable[Vertical[Any]]) -> None:
        self._by_name = {vertical.manifest.name: vertical for vertical in verticals}

    @classmethod
    def installed(cls) -> "Verticals":
        return cls(make() for make in load_plugins("verticals").values())

    def __iter__(self) -> Iterator[Vertical[Any]]:
        return iter(self._by_name.values())

    def __getitem__(self, name: str) -> Vertical[Any]:
        if name not in self._by_name:
            message = f"There is no kind of artifact called “{name[:50]}”."
            raise Invalid("unknown_vertical", message, f"Use one of: {', '.join(self._by_name)}.")
        return self._by_name[name]
