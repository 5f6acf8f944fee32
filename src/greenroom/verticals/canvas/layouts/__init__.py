"""Layouts turn content into positioned elements. Each places all the text that it is given."""

from collections.abc import Callable
from dataclasses import dataclass

from greenroom.verticals.canvas.layouts import figures, items, prose
from greenroom.verticals.canvas.sheet import Sheet
from greenroom.verticals.canvas.slide import Content, LayoutName


@dataclass(frozen=True)
class Layout:
    arrange: Callable[[Sheet, Content], None]
    description: str
    fields: tuple[str, ...]
    """The keys of `Content` that it is made for, beside `title` and `subtitle`."""


LAYOUTS: dict[LayoutName, Layout] = {
    "title": Layout(prose.title, "the opening slide", ("emoji", "picture")),
    "bullets": Layout(prose.bullets, "a few points", ("points",)),
    "columns": Layout(items.of_items(items.columns, 3), "two things compared", ("items",)),
    "cards": Layout(items.of_items(items.cards, 6), "several kinds, parts or ideas", ("items",)),
    "steps": Layout(items.of_items(items.steps, 8), "a process or a timeline", ("items",)),
    "numbers": Layout(items.of_items(items.numbers, 4), "a few striking figures", ("items",)),
    "picture": Layout(prose.picture, "points beside a picture", ("points", "emoji", "picture")),
    "chart": Layout(figures.chart, "numbers compared in a chart", ("chart", "points")),
    "table": Layout(figures.table, "facts in rows and columns", ("table", "points")),
    "formula": Layout(figures.formula, "an equation, explained", ("latex", "points")),
    "code": Layout(figures.code, "source code, explained", ("code", "codeLanguage", "points")),
    "statement": Layout(prose.statement, "one memorable sentence or quotation", ()),
    "closing": Layout(prose.closing, "the last slide, with takeaways", ("points", "emoji")),
    "blank": Layout(prose.plain, "an empty canvas", ()),
}
