"""The built-in themes of forms and apps. Their renderers hold each style's colours and type."""

from typing import Literal

from pydantic import Field

from greenroom.core.records import COLOR
from greenroom.core.wire import Text
from greenroom.studio.data.model import Strict

Style = Literal[
    "plain",
    "invitation",
    "paper",
    "garden",
    "ocean",
    "playful",
    "festive",
    "bold",
    "chalkboard",
    "night",
]


class Look(Strict):
    style: Style = "plain"
    accent: str = Field(default="", pattern=f"^({COLOR})?$")
    """In place of the style's own."""
    emoji: Text = Field(default="", max_length=16)
    """Shown above the title."""
