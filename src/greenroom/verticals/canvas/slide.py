"""A slide, and the content from which a layout makes its elements."""

from typing import Literal, Self

from pydantic import Field, model_validator

from greenroom.core import limits
from greenroom.verticals.canvas.base import (
    Color,
    Id,
    Strict,
    require_unique,
    require_within,
    short_id,
)
from greenroom.verticals.canvas.elements import ChartData, Element, Rows, Words
from greenroom.verticals.canvas.sourcing import AnySource

LayoutName = Literal[
    "title",
    "bullets",
    "columns",
    "cards",
    "steps",
    "numbers",
    "picture",
    "chart",
    "table",
    "formula",
    "code",
    "statement",
    "closing",
    "blank",
]


class Item(Strict):
    """A column, a card, a step or a big number."""

    heading: Words = ""
    text: Words = ""
    """In a column, each line is a bullet."""


class Content(Strict):
    """What a slide says, without positions. Titles, points and items may hold `**bold**` and
    `$maths$`. A layout that wants `items` makes them from `points`, and the other way round."""

    title: Words = ""
    subtitle: Words = ""
    points: list[Words] = []
    items: list[Item] = []
    emoji: Words = ""
    """Illustrates a `title`, `picture` or `closing` slide that has no `picture`."""
    picture: AnySource | None = None
    """A video may take its place."""
    chart: ChartData | None = None
    table: Rows | None = None
    """The header row comes first."""
    latex: Words = ""
    code: Words = ""
    code_language: Words = ""

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        # A layout may gather all of them in one element, with a separator for each.
        texts = [*self.points, *(item.heading + item.text for item in self.items)]
        require_within(limits.ELEMENT_CHARS, sum(len(text) + 2 for text in texts))
        return self


class Slide(Strict):
    """A canvas of 1000×562 pixels, which clips its elements."""

    id: Id = Field(default_factory=short_id)
    status: Literal["pending", "ready", "failed"] = "ready"
    """A pending or failed slide shows only its title."""
    layout: LayoutName = "bullets"
    """The layout that made its elements. Changing this alone moves nothing: give `content` with
    it, or use the operation `setLayout`."""
    background: Color = "background"
    elements: list[Element] = []
    """From back to front. They alone say what the slide shows."""
    notes: Words = ""
    """For the speaker, as plain text."""
    plan: Words = ""
    """What the outline wants of a slide that is not written yet."""
    content: Content | None = None
    """Write-only: the server lays it out in place of the elements that have a `slot`, and sets
    this back to null."""

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        require_within(limits.SLIDE_ELEMENTS, len(self.elements))
        require_unique((element.id for element in self.elements), "elements")
        return self
