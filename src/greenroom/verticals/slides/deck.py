"""The document of the `slides` vertical."""

from typing import Self

from pydantic import Field, field_validator, model_validator

from greenroom.core import limits
from greenroom.core.errors import Invalid
from greenroom.verticals.canvas.base import Strict, require_unique, require_within
from greenroom.verticals.canvas.compose import settle_slide
from greenroom.verticals.canvas.elements import Words
from greenroom.verticals.canvas.slide import Slide
from greenroom.verticals.canvas.theme import Theme
from greenroom.verticals.canvas.themes import THEMES


class Deck(Strict):
    title: Words = ""
    language: str = Field(default="en", pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}$")
    """A BCP 47 tag, such as `en` or `zh`."""
    theme: Theme = Field(default_factory=lambda: THEMES["daylight"])
    """When writing, the name of a built-in theme will do."""
    slides: list[Slide] = []

    @field_validator("theme", mode="before")
    @classmethod
    def _by_name(cls, theme: object) -> object:
        if not isinstance(theme, str):
            return theme
        if theme not in THEMES:
            raise ValueError(f"The built-in themes are {', '.join(THEMES)}")
        return THEMES[theme]

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        require_within(limits.DECK_SLIDES, len(self.slides))
        require_unique((slide.id for slide in self.slides), "slides")
        return self

    def find(self, slide_id: str) -> Slide | None:
        return next((slide for slide in self.slides if slide.id == slide_id), None)

    def slide(self, slide_id: str) -> Slide:
        if slide := self.find(slide_id):
            return slide
        raise Invalid(
            "no_such_slide",
            f"The deck has no slide with the id {slide_id!r}.",
            "Read the deck again: the slide may have been deleted.",
        )

    def with_slide(self, slide: Slide) -> Self:
        """The deck with `slide` in place of the one that has its id."""
        slides = [slide if old.id == slide.id else old for old in self.slides]
        return self.model_copy(update={"slides": slides})

    def settled(self) -> Self:
        slides = [settle_slide(slide, self.theme.fonts) for slide in self.slides]
        return self.model_copy(update={"slides": slides})
