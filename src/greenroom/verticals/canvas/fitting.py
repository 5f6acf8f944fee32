"""Choosing the size at which an element's text fits its box. Text is never cut."""

import math
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.maths import extent
from greenroom.verticals.canvas.metrics import text_width
from greenroom.verticals.canvas.theme import Fonts
from greenroom.verticals.canvas.wrapping import INLINE_MATHS, Span, count_lines, words

SMALLEST = 4
# Text shrinks to keep a long word whole, but no further than this.
_WHOLE_WORDS_DOWN_TO = 14
# Every edit refits the whole deck, so this holds the elements of the longest one.
_REMEMBERED = 2**13


class Fit(NamedTuple):
    size: float
    fits: bool
    """False if it overflows even at the smallest size."""


class _Prose(NamedTuple):
    """All that decides how a text element wraps, in a form that can be a cache key."""

    paragraphs: tuple[tuple[float, tuple[Span, ...]], ...]
    """Each with its indent."""
    family: str
    line_height: float
    gap: float


class _Grid(NamedTuple):
    rows: tuple[tuple[str, ...], ...]
    header: bool
    family: str


def largest(wanted: float, fits: Callable[[float], bool]) -> Fit:
    """The largest size that fits, among `wanted` and the whole sizes below it."""
    if fits(wanted):
        return Fit(wanted, True)
    sizes = range(math.ceil(wanted) - 1, SMALLEST - 1, -1)
    index = bisect_left(sizes, True, key=fits)
    return (
        Fit(float(sizes[index]), True) if index < len(sizes) else Fit(min(wanted, SMALLEST), False)
    )


def indent(paragraph: el.Paragraph) -> float:
    return (paragraph.level + (paragraph.bullet != "none")) * el.LIST_INDENT


def _prose(element: el.TextElement, fonts: Fonts) -> _Prose:
    paragraphs = tuple(
        (indent(line), tuple(Span(run.text, run.bold, run.math) for run in line.runs))
        for line in element.paragraphs
    )
    family = getattr(fonts, element.font).family
    return _Prose(paragraphs, family, element.line_height, element.paragraph_gap)


def _prose_height(prose: _Prose, width: float, size: float) -> float:
    ems = prose.gap * max(len(prose.paragraphs) - 1, 0)
    for inset, spans in prose.paragraphs:
        text, room = words(spans, prose.family), width / size - inset
        if size > _WHOLE_WORDS_DOWN_TO and any(word.width > room for word in text):
            return math.inf
        lines = count_lines(text, room)
        formulas = sorted(extent(span.text)[1] * INLINE_MATHS for span in spans if span.math)
        ems += lines * prose.line_height
        ems += sum(max(height - prose.line_height, 0.1) for height in formulas[-lines:])
    return ems * size


def text_height(element: el.TextElement, fonts: Fonts, width: float, size: float) -> float:
    """The height that the text needs; infinite if a smaller size would keep a word whole."""
    return _prose_height(_prose(element, fonts), width, size)


@lru_cache(maxsize=_REMEMBERED)
def _fit_prose(prose: _Prose, width: float, height: float, wanted: float) -> Fit:
    return largest(wanted, lambda size: _prose_height(prose, width, size) <= height + 0.01)


def _grid(table: el.TableElement, fonts: Fonts) -> _Grid:
    return _Grid(tuple(map(tuple, table.rows)), table.header, fonts.body.family)


def _shares(grid: _Grid) -> list[float]:
    """Each column's share of the width. Long cells count for less, since they can wrap."""
    needs = []
    for column in zip(*grid.rows, strict=True):
        whole = max(text_width(cell, grid.family, True) for cell in column)
        needs.append(min(whole, 8 + whole / 3) + 2 * el.CELL_PADDING_X + 1)
    return [need / sum(needs) for need in needs]


def _row_needs(grid: _Grid, width: float, size: float) -> list[float]:
    rooms = [share * width / size - 2 * el.CELL_PADDING_X for share in _shares(grid)]
    needs = []
    for index, row in enumerate(grid.rows):
        cells = [words((Span(cell, grid.header and not index),), grid.family) for cell in row]
        lines: float = max(map(count_lines, cells, rooms))
        broken = (w.width > room for cell, room in zip(cells, rooms, strict=True) for w in cell)
        if size > _WHOLE_WORDS_DOWN_TO and any(broken):
            lines = math.inf
        needs.append((lines * el.TABLE_LINE_HEIGHT + 2 * el.CELL_PADDING_Y) * size)
    return needs


@lru_cache(maxsize=_REMEMBERED)
def _fit_grid(
    grid: _Grid, width: float, height: float, wanted: float
) -> tuple[Fit, tuple[float, ...], tuple[float, ...]]:
    found = largest(wanted, lambda size: sum(_row_needs(grid, width, size)) <= height)
    needs = _row_needs(grid, width, found.size)
    total = sum(needs)
    spare = (height - total) / len(needs)
    rows = (need + spare if found.fits else need * height / total for need in needs)
    columns = (share * width for share in _shares(grid))
    return found, tuple(round(n, 2) for n in columns), tuple(round(n, 2) for n in rows)


@lru_cache(maxsize=_REMEMBERED)
def code_extent(code: str, family: str) -> tuple[float, float]:
    """Width and height in ems, padding included."""
    lines = code.expandtabs(4).split("\n")
    width = max(text_width(line, family) for line in lines)
    return width + 2 * el.CODE_PADDING, len(lines) * el.CODE_LINE_HEIGHT + 2 * el.CODE_PADDING


def fit(element: el.Element, fonts: Fonts) -> Fit | None:
    """None for an element that has no text to fit."""
    width, height = element.width, element.height
    match element:
        case el.TextElement():
            inset = 2 * element.padding
            prose = _prose(element, fonts)
            return _fit_prose(prose, width - inset, height - inset, element.font_size)
        case el.TableElement():
            return _fit_grid(_grid(element, fonts), width, height, element.font_size)[0]
        case el.CodeElement():
            across, down = code_extent(element.code, fonts.code.family)
        case el.LatexElement():
            across, down = extent(element.latex)
        case _:
            return None
    return largest(element.font_size, lambda size: across * size <= width and down * size <= height)


def fitted(element: el.Element, fonts: Fonts) -> el.Element:
    """The element with the fields that the server owns brought up to date."""
    if isinstance(element, el.TableElement):
        grid = _grid(element, fonts)
        table, columns, rows = _fit_grid(grid, element.width, element.height, element.font_size)
        sizes = {"column_widths": list(columns), "row_heights": list(rows)}
        return element.model_copy(update={"fitted_size": table.size, **sizes})
    found = fit(element, fonts)
    if found and isinstance(element, el.Lettered) and found.size != element.fitted_size:
        return element.model_copy(update={"fitted_size": found.size})
    return element
