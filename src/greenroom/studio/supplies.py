"""What a vertical may draw on while a model writes, besides the model."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from greenroom.core.records import Persona
from greenroom.models.media.service import Media
from greenroom.sources.reading import Reading


@dataclass(frozen=True, kw_only=True)
class Supplies:
    reading: Reading = field(default_factory=Reading)
    """The brief's sources and its text."""
    cast: Sequence[Persona] = ()
    """The room's."""
    media: Media | None = None
    keep: Callable[[bytes, str], Awaitable[str]] | None = None
    """Stores a file with this extension beside the document, and gives its `asset:<name>`."""
    sketch: Callable[[list[str]], None] | None = None
    """Shows the room the titles of an outline that is still being written."""
