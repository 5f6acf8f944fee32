"""The stored form of each widget. They are for practice: none is scored."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from greenroom.core import limits
from greenroom.core.wire import Text
from greenroom.verticals.canvas.base import Strict
from greenroom.verticals.canvas.elements import Words
from greenroom.verticals.lesson.widgets.formulas import Formula, compile_formula

WidgetKind = Literal["html", "plot", "ordering", "matching", "cards"]
MOST = limits.LIST_ITEMS.most
SLIDER_NAME = "^[A-Za-z][A-Za-z0-9_]{0,15}$"


class PageWidget(Strict):
    """Runs in a sandbox, with no network and no access to the page around it."""

    kind: Literal["html"] = "html"
    html: Text = Field(max_length=limits.WIDGET_CHARS.most)
    repaired: bool = False
    """It threw once and was repaired. If it throws again, a slide replaces the scene."""


class Slider(Strict):
    name: str = Field(pattern=SLIDER_NAME)
    """As the expression has it."""
    label: Words = ""
    min: float = -5
    max: float = 5
    value: float = 1


class PlotWidget(Strict):
    kind: Literal["plot"] = "plot"
    expression: Text = Field(max_length=limits.FORMULA_CHARS.most)
    """A function of `x` and the sliders, such as `a * sin(b * x)`."""
    sliders: list[Slider] = Field(default=[], max_length=MOST)
    x_min: float = -10
    x_max: float = 10
    x_label: Words = "x"
    y_label: Words = "y"
    formula: Formula | None = None
    """The expression compiled, whatever is written here; null if it cannot be read. A name in it
    that has no slider is shown with a default one."""

    @model_validator(mode="after")
    def _compiled(self) -> Self:
        self.formula = compile_formula(self.expression, [each.name for each in self.sliders])
        return self


class OrderingWidget(Strict):
    kind: Literal["ordering"] = "ordering"
    items: list[Words] = Field(max_length=MOST)
    """In the right order."""


class Pair(Strict):
    front: Words
    back: Words


class MatchingWidget(Strict):
    kind: Literal["matching"] = "matching"
    pairs: list[Pair] = Field(max_length=MOST)


class CardsWidget(Strict):
    kind: Literal["cards"] = "cards"
    pairs: list[Pair] = Field(max_length=MOST)


Widget = Annotated[
    PageWidget | PlotWidget | OrderingWidget | MatchingWidget | CardsWidget,
    Field(discriminator="kind"),
]
