"""What every stored part of a slide has in common."""

import secrets
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import ConfigDict, StringConstraints

from greenroom.core.limits import Limit
from greenroom.core.wire import Wire

WIDTH, HEIGHT = 1000, 562

Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Hex = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]
ColorRole = Literal[
    "background",
    "surface",
    "border",
    "text",
    "muted",
    "accent",
    "accent2",
    "accent3",
    "accent4",
    "accent5",
    "accent6",
    "onAccent",
    "cover",
    "onCover",
    "coverAccent",
]
Color = ColorRole | Hex
ACCENTS: tuple[ColorRole, ...] = ("accent", "accent2", "accent3", "accent4", "accent5", "accent6")


class Strict(Wire):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


def short_id() -> str:
    """Short enough for an agent to quote, and unique enough within one document."""
    return secrets.token_hex(4)


def require_within(limit: Limit, amount: int) -> None:
    """As `Limit.check`, but as a validation error, which carries the path of the value."""
    if amount > limit.most:
        raise ValueError(f"The limit is {limit.most:,} {limit.what}")


def require_unique(ids: Iterable[str], what: str) -> None:
    for name, count in Counter(ids).items():
        if count > 1:
            raise ValueError(f"{count} {what} have the id {name!r}: change it, or leave it out")
