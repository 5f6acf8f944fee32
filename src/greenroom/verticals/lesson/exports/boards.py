"""What a script draws on the whiteboard, as slides."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from pydantic import ValidationError

from greenroom.core import actions as do
from greenroom.core.boards import Board, Drawn
from greenroom.verticals.canvas import board_sizes
from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.board import box_of
from greenroom.verticals.canvas.markup import to_runs
from greenroom.verticals.canvas.slide import Slide


def full_boards(script: Sequence[do.AnyAction]) -> Iterator[Board]:
    """Each board as it stands before it is cleared, and the last."""
    board = Board()
    for action in [*script, do.ClearBoard()]:
        if isinstance(action, do.ClearBoard) and board.drawings:
            yield board
        board = board.after(action)


def board_slide(board: Board) -> Slide:
    slide = Slide(layout="blank", background="#ffffff")
    for drawing in board.drawings:
        with suppress(ValidationError):  # Such as a chart with no values, which shows nothing.
            slide.elements.append(_element(drawing, box_of(drawing)._asdict()))
    return slide


def _element(drawing: Drawn, box: dict[str, Any]) -> el.Element:
    match drawing:
        case do.DrawText():
            lines = map(board_sizes.with_dollars, drawing.content.split("\n"))
            paragraphs = [el.Paragraph(runs=to_runs(line)) for line in lines]
            style: dict[str, Any] = {"font_size": drawing.font_size, "color": drawing.color}
            return el.TextElement(paragraphs=paragraphs, paragraph_gap=0, **style, **box)
        case do.DrawLatex():
            size = board_sizes.FORMULA_SIZE
            return el.LatexElement(latex=drawing.latex, color=drawing.color, font_size=size, **box)
        case do.DrawShape():
            shape = "ellipse" if drawing.shape == "circle" else drawing.shape
            return el.ShapeElement.model_validate(
                {"shape": shape, "fill": drawing.fill_color} | box
            )
        case do.DrawTable():
            columns = zip_longest(*drawing.data, fillvalue="")
            rows = [list(row) for row in zip(*columns, strict=True)]
            return el.TableElement(rows=rows, font_size=board_sizes.TABLE_SIZE, **box)
        case do.DrawChart():
            return _chart(drawing, box)
        case do.DrawLine():
            return _line(drawing, box)
    size = board_sizes.CODE_SIZE
    return el.CodeElement(code=drawing.code, language=drawing.language, font_size=size, **box)


def _chart(drawing: do.DrawChart, box: dict[str, Any]) -> el.ChartElement:
    data, names = drawing.data, iter(drawing.data.legends)
    series = [
        el.Series(
            name=next(names, ""), values=[*values, *[0] * len(data.labels)][: len(data.labels)]
        )
        for values in data.series
    ]
    return el.ChartElement(chart_type=drawing.chart_type, labels=data.labels, series=series, **box)


def _line(drawing: do.DrawLine, box: dict[str, Any]) -> el.LineElement:
    """A slide's line has no arrowhead at its start alone, so such a line is drawn backwards."""
    start, end = drawing.points
    backwards = bool(start and not end)
    return el.LineElement(
        flip_x=(drawing.start_x > drawing.end_x) != backwards,
        flip_y=(drawing.start_y > drawing.end_y) != backwards,
        color=drawing.color,
        stroke_width=drawing.width,
        dashed=drawing.style == "dashed",
        arrow="both" if start and end else "end" if start or end else "none",
        **box,
    )
