"""Finds room on the whiteboard, as a teacher would: down the left, then down the right."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeVar

from greenroom.core import actions as do
from greenroom.core import limits
from greenroom.core.boards import Board, name_of
from greenroom.core.ids import derived_id
from greenroom.verticals.canvas.base import HEIGHT, WIDTH
from greenroom.verticals.canvas.board_sizes import TEXT_SIZE, measure
from greenroom.verticals.canvas.sheet import Box

MARGIN, GAP = 36, 20
FULL_WIDTH, FULL_HEIGHT = WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN
COLUMN = (FULL_WIDTH - 2 * GAP) // 2
COLUMNS = (MARGIN, WIDTH - MARGIN - COLUMN)
OVERLAP = 0.3
_SMALLEST_TEXT = 12

Boxed = TypeVar("Boxed", bound=do.Boxed)


def shared(a: Box, b: Box) -> tuple[float, float]:
    """How far two boxes overlap, across and down. A gap between them is negative."""
    return min(a.right, b.right) - max(a.x, b.x), min(a.bottom, b.bottom) - max(a.y, b.y)


def box_of(drawing: do.Drawing) -> Box:
    if isinstance(drawing, do.DrawLine):
        left, right = sorted((drawing.start_x, drawing.end_x))
        top, bottom = sorted((drawing.start_y, drawing.end_y))
        return Box(left, top, right - left, bottom - top)
    assert isinstance(drawing, do.Boxed)
    return Box(drawing.x or 0, drawing.y or 0, drawing.width or 0, drawing.height or 0)


def placed(actions: Sequence[do.AnyAction]) -> list[do.AnyAction]:
    """A script in which every drawing has its whole box, for a board that starts clean.

    What an action gives of its box is kept, so placing a script again changes nothing.
    """
    board, script = Board(), []
    for action in actions:
        steps = place(board, action)
        board = board.after(*steps)
        script += steps
    return script


def place(board: Board, action: do.AnyAction) -> list[do.AnyAction]:
    """The action with its whole box, after a `wb_clear` if the board has no room for it."""
    if not isinstance(action, do.Drawing):
        return [action]
    taken = [box_of(each) for each in board.without(name_of(action))]
    if len(taken) < limits.BOARD_DRAWINGS.most:
        if not isinstance(action, do.Boxed):
            return [action]
        if drawing := _positioned(_sized(action), taken):
            return [drawing]
    return [do.ClearBoard(id=derived_id(action.id, "clear")), *place(Board(), action)]


def clipped(board: Board) -> list[str]:
    """The names of the drawings that reach past the edge."""
    boxes = ((name_of(each), box_of(each)) for each in board.drawings)
    return [name for name, b in boxes if min(b.x, b.y, WIDTH - b.right, HEIGHT - b.bottom) < 0]


def overlaps(board: Board) -> Iterator[tuple[str, str, float]]:
    """Each drawing that covers another, that other, and the covered share of the smaller."""
    boxes = [(name_of(d), box_of(d)) for d in board.drawings if isinstance(d, do.Boxed)]
    for (under, a), (over, b) in combinations(boxes, 2):
        across, down = shared(a, b)
        smaller = max(min(a.width * a.height, b.width * b.height), 1)
        if (share := max(across, 0) * max(down, 0) / smaller) >= OVERLAP:
            yield over, under, share


def _sized(drawing: Boxed) -> Boxed:
    if drawing.width and drawing.height:
        return drawing
    most_across = drawing.width or max(min(WIDTH - MARGIN - (drawing.x or 0), FULL_WIDTH), 100)
    most_down = drawing.height or max(min(HEIGHT - MARGIN - (drawing.y or 0), FULL_HEIGHT), 40)
    for candidate in _ever_smaller(drawing):
        width, height = measure(candidate, drawing.width or min(COLUMN, most_across))
        if height > most_down * 0.7:
            width, height = measure(candidate, most_across)
        if height <= most_down:
            break
    size = {
        "width": drawing.width or math.ceil(min(width, most_across)),
        "height": drawing.height or math.ceil(min(height, most_down)),
    }
    return candidate.model_copy(update=size)


def _ever_smaller(drawing: Boxed) -> Iterator[Boxed]:
    """Only text has a size of its own. The page scales the rest to its box."""
    if not isinstance(drawing, do.DrawText):
        yield drawing
        return
    chosen = "font_size" in drawing.model_fields_set or drawing.x is not None
    size = drawing.font_size if chosen else TEXT_SIZE
    yield drawing.model_copy(update={"font_size": size})
    while size > _SMALLEST_TEXT:
        size = max(math.floor(size * 0.85), _SMALLEST_TEXT)
        yield drawing.model_copy(update={"font_size": size})


def _positioned(drawing: Boxed, taken: Sequence[Box]) -> Boxed | None:
    if drawing.x is not None and drawing.y is not None:
        return drawing
    wanted = box_of(drawing)
    for x, y in _corners(wanted.width, taken):
        box = wanted._replace(
            x=x if drawing.x is None else drawing.x, y=y if drawing.y is None else drawing.y
        )
        fits = box.right <= WIDTH - MARGIN and box.bottom <= HEIGHT - MARGIN
        if not taken or (fits and all(min(shared(box, other)) <= -GAP / 2 for other in taken)):
            return drawing.model_copy(update={"x": box.x, "y": box.y})
    return None


def _corners(width: float, taken: Sequence[Box]) -> Iterator[tuple[float, float]]:
    """Where writing would go on, and then any corner that the drawings leave."""
    begun = taken[-1].x if taken else 0
    for x in COLUMNS[1:] if begun >= COLUMNS[1] else COLUMNS:
        above = (box.bottom + GAP for box in taken if box.right > x and box.x < x + width)
        yield x, max([MARGIN, *above])
    lefts = sorted({*COLUMNS, *(box.right + GAP for box in taken if box.right > MARGIN)})
    tops = sorted({MARGIN, *(box.bottom + GAP for box in taken if box.bottom > MARGIN)})
    yield from ((x, y) for x in lefts for y in tops)
