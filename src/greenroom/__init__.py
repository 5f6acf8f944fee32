"""One self-hosted room where people and their AI agents talk and build on a shared stage."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from greenroom.app import Greenroom
    from greenroom.core.errors import GreenroomError

__all__ = ["Greenroom", "GreenroomError"]

_HOMES = {"Greenroom": "greenroom.app", "GreenroomError": "greenroom.core.errors"}


def __getattr__(name: str) -> object:
    """Imported on first use, so that `greenroom --help` does not load the product."""
    if name not in _HOMES:
        raise AttributeError(f"module 'greenroom' has no attribute {name!r}")
    return getattr(__import__(_HOMES[name], fromlist=[name]), name)
