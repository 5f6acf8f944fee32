"""How much room a drawing needs on the whiteboard. `web/src/whiteboard` draws to these measures."""

import math
import re

from greenroom.core import actions as do
from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.fitting import code_extent, text_height
from greenroom.verticals.canvas.markup import MATHS, to_runs
from greenroom.verticals.canvas.maths import extent
from greenroom.verticals.canvas.metrics import text_width
from greenroom.verticals.canvas.themes import MONO, SANS, THEMES
from greenroom.verticals.canvas.wrapping import Span, count_lines, words

Size = tuple[float, float]

# The reference's default of 18 suits a label in a diagram, but not a note read across a room.
TEXT_SIZE = 26
FORMULA_SIZE, TABLE_SIZE, CODE_SIZE = 32, 20, 17
CODE_HEADER, CODE_GUTTER = 30, 30
# Browsers' fonts differ a little, and the page shrinks whatever overflows its box.
_SLACK = 6
_SHAPES: dict[str, Size] = {"rectangle": (200, 120), "circle": (140, 140), "triangle": (160, 140)}
_CHART_HEIGHT = 290

_OTHER_MARKS = re.compile(r"\$\$\s*(.+?)\s*\$\$|\\[(\[]\s*(.+?)\s*\\[)\]]")
_COMMAND = re.compile(r"\\[a-zA-Z]{2,}")
_NOT_PROSE = re.compile(r"\\[a-zA-Z]+|\{[^{}]*\}")
_PROSE = re.compile(r"[^\W\d_]{3}|[\u2e80-\uffff]")
_TOKEN = re.compile(r"(?:\{[^{}]*\}|[!-~])+")


def measure(drawing: do.Boxed, room: float) -> Size:
    """What it needs when its lines wrap at `room`. What cannot wrap may be wider."""
    match drawing:
        case do.DrawText():
            return _text(drawing.content, drawing.font_size, room)
        case do.DrawLatex():
            across, down = extent(drawing.latex)
            return (across + 0.5) * FORMULA_SIZE, (down + 0.4) * FORMULA_SIZE
        case do.DrawTable():
            return _table(drawing.data, room)
        case do.DrawCode():
            across, down = code_extent(drawing.code, MONO.family)
            return max(across * CODE_SIZE + CODE_GUTTER, 320), down * CODE_SIZE + CODE_HEADER
        case do.DrawShape():
            return _SHAPES[drawing.shape]
    return room, _CHART_HEIGHT


def _text(content: str, size: float, room: float) -> Size:
    lines = [to_runs(with_dollars(line)) for line in content.split("\n")]
    spans = (tuple(Span(run.text, run.bold, run.math) for run in runs) for runs in lines)
    widest = max(sum(w.width + w.space for w in words(line, SANS.family)) for line in spans)
    width = min(widest * size + _SLACK, room)
    # Built unchecked: the marks around formulas may take it past the limit on an element's text.
    paragraphs = [el.Paragraph(runs=runs) for runs in lines]
    element = el.TextElement.model_construct(
        x=0, y=0, width=0, height=0, paragraphs=paragraphs, paragraph_gap=0
    )
    return width, text_height(element, THEMES["daylight"].fonts, width, size) + _SLACK


def with_dollars(line: str) -> str:
    r"""Marks the formulas that were written bare, such as `v=\frac{s}{t}`."""
    line = _OTHER_MARKS.sub(r"$\1\2$", line)
    if MATHS.search(line) or not _COMMAND.search(line):
        return line
    if not _PROSE.search(_NOT_PROSE.sub(" ", line)):
        return f"${line.strip()}$"
    return _TOKEN.sub(lambda word: f"${word[0]}$" if _COMMAND.search(word[0]) else word[0], line)


def _table(rows: list[list[str]], room: float) -> Size:
    padding = 2 * el.CELL_PADDING_X
    needs = [0.0] * max(map(len, rows))
    for row in rows:
        for column, cell in enumerate(row):
            needs[column] = max(needs[column], text_width(cell, SANS.family, True) * 1.05 + padding)
    whole = max(sum(needs), 1)
    squeeze = min(room / TABLE_SIZE / whole, 1)
    height = 0.0
    for row in rows:
        cells = (words((Span(cell, True),), SANS.family) for cell in row)
        lines = max(map(count_lines, cells, (n * squeeze - padding for n in needs)), default=1)
        height += lines * el.TABLE_LINE_HEIGHT + 2 * el.CELL_PADDING_Y
    return math.ceil(whole * squeeze * TABLE_SIZE), height * TABLE_SIZE + _SLACK
