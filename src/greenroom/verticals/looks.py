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


MOODS: dict[Style, str] = {
    "plain": "clean and neutral, for work and anything else",
    "invitation": "elegant ivory and gold with fine lettering, for weddings and formal occasions",
    "paper": "warm and bookish, like a printed page",
    "garden": "soft greens, for nature and the outdoors",
    "ocean": "calm blues, for sea, summer and travel",
    "playful": "bright and rounded, for children and birthdays",
    "festive": "rich red and gold, for holidays and celebrations",
    "bold": "loud and high in contrast, like a poster, for sport and music",
    "chalkboard": "chalk on a dark board, for school and menus",
    "night": "dark and sleek, for evenings and technology",
}
