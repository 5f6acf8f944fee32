"""What a model fills in for each widget. Whatever it writes gives a valid widget, or none."""

import math
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel

from greenroom.core import limits
from greenroom.core.phrase import clip
from greenroom.core.wire import storable
from greenroom.verticals.canvas.cleaning import clean_text
from greenroom.verticals.canvas.drafts import Form, several
from greenroom.verticals.canvas.labels import unlabelled
from greenroom.verticals.lesson.widgets import notation, pages
from greenroom.verticals.lesson.widgets.formulas import compile_formula
from greenroom.verticals.lesson.widgets.kinds import (
    MOST,
    SLIDER_NAME,
    CardsWidget,
    MatchingWidget,
    OrderingWidget,
    PageWidget,
    Pair,
    PlotWidget,
    Slider,
    Widget,
    WidgetKind,
)


class Parameter(BaseModel):
    letter: str
    meaning: str
    least: float
    most: float
    usual: float


class Term(BaseModel):
    term: str
    short_definition: str


class Card(BaseModel):
    question: str
    short_answer: str


@cache
def widget_form(kind: WidgetKind, small: bool) -> Form:
    """A small model fills a list to its limit, so its limits are tight."""

    def some(entry: Any, few: int, many: int) -> Any:
        return several(entry, 3, few) if small else several(entry, 2, many)

    forms = {
        "html": Form(pages.RULES, {"html": str}),
        "plot": Form(
            "a function of x to plot, in plain notation such as a*sin(b*x) + c or k*ln(x), with a "
            "slider for each other letter; the range of x; and a few words for each axis",
            {
                "function_of_x": str,
                "sliders": several(Parameter, 1, 2 if small else 5),
                "x_least": float,
                "x_most": float,
                "x_axis": str,
                "y_axis": str,
            },
        ),
        "ordering": Form(
            "4 to 6 steps of under 10 words each, unnumbered, in their one right order",
            {"steps_in_order": some(str, 5, 8)},
        ),
        "matching": Form(
            "4 to 6 terms, each with a definition of under 10 words that does not name it and fits "
            "no other",
            {"terms": some(Term, 4, 8)},
        ),
        "cards": Form(
            "4 to 8 flash cards, each with a question and an answer of under 15 words",
            {"cards": some(Card, 4, 12)},
        ),
    }
    return forms[kind]


def read_widget(kind: WidgetKind, wrote: Mapping[str, Any]) -> Widget | None:
    """`wrote` has the fields of `widget_form`. None: nothing in them is of use."""
    match kind:
        case "html":
            page = pages.usable_page(wrote["html"])
            return PageWidget(html=page) if page else None
        case "plot":
            return _plot(wrote)
        case "ordering":
            steps = unlabelled(wrote["steps_in_order"])
            items = list(dict.fromkeys(filter(None, map(_line, steps))))
            return OrderingWidget(items=items[:MOST]) if len(items) > 1 else None
        case "matching":
            terms = map(Term.model_validate, wrote["terms"])
            pairs = _pairs([(each.term, _definition(each)) for each in terms])
            pairs = list({pair.back: pair for pair in pairs}.values())
            return MatchingWidget(pairs=pairs) if len(pairs) > 1 else None
        case "cards":
            cards = map(Card.model_validate, wrote["cards"])
            pairs = _pairs([(each.question, each.short_answer) for each in cards])
            return CardsWidget(pairs=pairs) if pairs else None


def _line(text: str) -> str:
    return clip(clean_text(text), limits.ELEMENT_CHARS.most)


def _definition(written: Term) -> str:
    """Without "Sound is" in front, which would give its match away."""
    named = rf"(?:(?:an?|the) )?{re.escape(written.term.strip())}(?: is | are | means |[:：是] ?)"
    return re.sub(rf"\A\s*{named}(?=\S)", "", written.short_definition, flags=re.IGNORECASE)


def _pairs(written: list[tuple[str, str]]) -> list[Pair]:
    sides = (map(_line, unlabelled(side)) for side in zip(*written, strict=True))
    backs: dict[str, str] = dict(zip(*sides, strict=True))
    return [
        Pair(front=front, back=back)
        for front, back in backs.items()
        if front and back and front.casefold() != back.casefold()
    ][:MOST]


def _plot(wrote: Mapping[str, Any]) -> PlotWidget | None:
    expression = storable(wrote["function_of_x"]).strip()
    written = map(Parameter.model_validate, wrote["sliders"])
    sliders = {each.name: each for each in map(_slider, written) if each}
    if len(expression) > limits.FORMULA_CHARS.most:
        return None
    formula = compile_formula(expression, sliders)
    # A lone word reads as a variable, but its straight line teaches nothing.
    if not formula or f"${formula.variable}" not in formula.steps or len(formula.steps) == 1:
        return None
    x_min, x_max = _range(wrote["x_least"], wrote["x_most"], 10)
    return PlotWidget(
        expression=expression,
        sliders=[sliders[name] for name in formula.parameters if name in sliders],
        x_min=x_min,
        x_max=x_max,
        x_label=_line(wrote["x_axis"]) or formula.variable,
        y_label=_line(wrote["y_axis"]) or "y",
    )


def _slider(written: Parameter) -> Slider | None:
    name = notation.plain(written.letter)
    if not re.fullmatch(SLIDER_NAME, name):
        return None
    least, most = _range(written.least, written.most, 5)
    value = written.usual if least <= written.usual <= most else least / 2 + most / 2
    [label] = unlabelled([written.meaning])
    return Slider(name=name, label=_line(label), min=least, max=most, value=value)


def _range(one: float, other: float, usual: float) -> tuple[float, float]:
    if one == other or not math.isfinite(one - other):
        return -usual, usual
    return min(one, other), max(one, other)
