"""What a provider is. A plug-in lists its own under the `greenroom.media` entry point."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal

from greenroom.core.records import Citation
from greenroom.models.media.line import Line, Sign, bearer

Kind = Literal["search", "image", "video"]
Made = bytes | list[Citation]


@dataclass(frozen=True, kw_only=True)
class MediaProvider:
    kind: Kind
    id: str
    """Unique within its kind."""
    name: str
    make: Callable[[Line, str], Awaitable[Made]]
    """From a prompt, a square picture or a short 16:9 video. From a query, what was found.

    It may index a reply freely: one of another shape is reported as unreadable.
    """
    base_url: str = ""
    models: tuple[str, ...] = ()
    """Suggestions. The first is used until the owner names one."""
    sign: Sign = bearer
    needs_key: bool = True
    at_once: int = 2
    """Further orders wait their turn."""
