"""What a model fills in for each layout. Whatever it writes in them makes a valid slide."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, create_model

from greenroom.verticals.canvas import cleaning
from greenroom.verticals.canvas.cleaning import clean_heading, clean_line, clean_points
from greenroom.verticals.canvas.elements import ChartData, Series
from greenroom.verticals.canvas.labels import unlabelled
from greenroom.verticals.canvas.markup import to_plain
from greenroom.verticals.canvas.motifs import MOTIFS
from greenroom.verticals.canvas.slide import Content, Item, LayoutName


def one_of(*choices: str) -> Any:
    return Literal[choices]


def several(kind: Any, least: int, most: int) -> Any:
    return Annotated[list[kind], Field(min_length=least, max_length=most)]


class Entry(BaseModel):
    heading: str
    short_sentence: str


class Figure(BaseModel):
    number: str
    meaning: str


class Row(BaseModel):
    name: str
    short_fact: str


class Datum(BaseModel):
    label: str
    value: float


class Measure(BaseModel):
    name: str
    data: Annotated[list[Datum], Field(min_length=2, max_length=24)]


@dataclass(frozen=True)
class Form:
    asks: str
    """Tells the model what the fields are for."""
    fields: dict[str, Any]


@cache
def form(layout: LayoutName, small: bool) -> Form:
    """A small model fills a list to its limit, so its limits are tight."""

    def some(kind: Any, least: int, few: int, many: int) -> Any:
        return several(kind, least, few) if small else several(kind, 1, many)

    points, remarks = some(str, 2, 4, 10), several(str, 1, 2) if small else several(str, 0, 5)
    # Unable to see the list, a small model would pick at random: its words choose for it.
    motif = {} if small else {"motif": one_of(*MOTIFS)}
    sides = some(str, 2, 3, 8)
    charts = one_of("column", "bar", "line", "area", "pie", "ring", "radar", "scatter")
    forms = {
        "title": Form(
            "a catchy subtitle of under 10 words, unlike the title", {"subtitle": str, **motif}
        ),
        "picture": Form("3 points of under 12 words each", {"points": points, **motif}),
        "closing": Form("3 takeaways of under 12 words each", {"points": points, **motif}),
        "columns": Form(
            "two sides, each with a heading and 2 or 3 points of under 10 words",
            {
                "left_heading": str,
                "left_points": sides,
                "right_heading": str,
                "right_points": sides,
            },
        ),
        "cards": Form(
            "3 or 4 cards, each with a 2-word heading and one sentence of under 12 words",
            {"items": some(Entry, 3, 3, 6)},
        ),
        "steps": Form(
            "3 or 4 steps in order, each with a 2-word heading and one sentence of under 10 words",
            {"items": some(Entry, 3, 4, 8)},
        ),
        "numbers": Form(
            "3 figures, each a short number with its unit, and its meaning in under 10 words",
            {"figures": some(Figure, 2, 3, 4)},
        ),
        "chart": Form(
            "a chart whose series are named with their unit, and 1 or 2 short points about it",
            {"chart_type": charts, "series": some(Measure, 1, 2, 6), "points": remarks},
        ),
        "table": Form(
            "a table of 3 or 4 rows, with a few words in each cell",
            # A small model keeps to two named columns, and loses its place among more.
            {
                "header": some(str, 2, 2, 8),
                "rows": some(Row if small else several(str, 1, 8), 2, 4, 16),
            },
        ),
        "formula": Form(
            "one formula in LaTeX, and 2 short points that explain it",
            {"latex": str, "points": remarks},
        ),
        "code": Form(
            "code of under 12 short lines, its programming language, and 2 short points about it",
            {"programming_language": str, "code": str, "points": remarks},
        ),
        "statement": Form(
            "one memorable sentence, and a caption of a few words",
            {"statement": str, "caption": str},
        ),
    }
    return forms.get(layout, Form("3 or 4 points of under 15 words each", {"points": points}))


@cache
def draft_schema(layout: LayoutName, small: bool, *, retitle: bool = False) -> type[BaseModel]:
    title = {"title": str} if retitle and layout != "statement" else {}
    # A small model heeds the name of the key that it is filling more than anything in the prompt.
    spoken = "opening_question" if layout == "title" else "in_other_words"
    notes = Annotated[str, Field(alias=spoken)] if small else str
    fields: dict[str, Any] = {**title, **form(layout, small).fields, "speaker_notes": notes}
    return create_model(f"{layout.title()}Slide", **fields)


def read_draft(draft: BaseModel, base: Content) -> tuple[Content, str]:
    """The content, with `base` supplying what the draft has no field for, and the notes."""
    wrote = dict(draft)
    title = clean_heading(wrote.get("title") or wrote.get("statement", "")) or base.title
    subtitle = clean_line(wrote.get("subtitle", wrote.get("caption", base.subtitle)))
    points = clean_points(wrote.get("points", ()))
    content = Content(
        # Given "Tides: a dance", a small model's subtitle is "a dance".
        title=title.removesuffix(f": {subtitle}"),
        subtitle=subtitle,
        points=[point for point in points if not cleaning.echoes(point, title)] or points,
        items=_items(wrote),
        emoji=MOTIFS.get(wrote.get("motif", ""), base.emoji),
        picture=base.picture,
        chart=_chart(wrote["chart_type"], wrote["series"]) if "series" in wrote else None,
        table=_table([wrote["header"], *wrote["rows"]]) if "rows" in wrote else None,
        latex=cleaning.clean_latex(wrote.get("latex", "")),
        code=cleaning.clean_code(wrote.get("code", "")),
        code_language=clean_heading(wrote.get("programming_language", "")).lower(),
    )
    return content, cleaning.clean_notes(wrote["speaker_notes"])


def _items(wrote: dict[str, Any]) -> list[Item]:
    headings = unlabelled(entry.heading for entry in wrote.get("items", ()))
    sentences = unlabelled(entry.short_sentence for entry in wrote.get("items", ()))
    pairs = list(zip(headings, map(clean_line, sentences), strict=True))
    pairs += [(figure.number, clean_line(figure.meaning)) for figure in wrote.get("figures", ())]
    pairs += [
        (wrote[f"{side}_heading"], "\n".join(clean_points(wrote[f"{side}_points"])))
        for side in ("left", "right")
        if f"{side}_heading" in wrote
    ]
    return [Item(heading=clean_heading(head), text=text) for head, text in dict.fromkeys(pairs)]


def _plain(text: str) -> str:
    return to_plain(clean_line(text))


def _chart(kind: Any, measures: list[Measure]) -> ChartData:
    """A label that one series lacks counts as zero there."""
    columns = [
        {_plain(datum.label): datum.value for datum in measure.data if math.isfinite(datum.value)}
        for measure in measures
    ]
    labels = list(dict.fromkeys(_plain(datum.label) for it in measures for datum in it.data))
    series = [
        Series(name=_plain(measure.name), values=[column.get(label, 0) for label in labels])
        for measure, column in zip(measures, columns, strict=True)
    ]
    return ChartData(chart_type=kind, labels=labels, series=series)


def _table(written: list[list[str] | Row]) -> list[list[str]]:
    rows = [[row.name, row.short_fact] if isinstance(row, Row) else row for row in written]
    width = max(map(len, rows))
    return [[*map(_plain, row), *[""] * (width - len(row))] for row in rows]
