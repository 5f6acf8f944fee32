"""Teaches an agent to act, and tells it what is on the whiteboard."""

import re
from collections.abc import Iterator

from greenroom.core import actions as do
from greenroom.core.boards import Board, Drawn, Listing, name_of
from greenroom.core.phrase import clip
from greenroom.core.records import Persona
from greenroom.rooms.acting import available
from greenroom.rooms.scene import Scene
from greenroom.verticals.canvas.board import box_of, clipped, overlaps

ASKS_FOR_BOARD = re.compile(
    r"(?:white|black|chalk) ?board|\b(?:on|open|clear|use) the board\b|\b(?:draw|sketch|plot)\b"
    r"|[白黑]板|板书|画[一个出张图]",
    re.IGNORECASE,
)
DRAWING_CHARS, CODE_LINES, OVERLAPS_TOLD = 200, 80, 10

FORMAT = """\
To act as you speak, write your whole message as one JSON array, in the order in which it happens:
[{"type":"text","content":"Speed is distance over time."},\
{"type":"action","name":"wb_draw_latex","params":{"latex":"v=\\\\frac{s}{t}"}},\
{"type":"text","content":"So half the time means twice the speed."}]
Act only where seeing helps, do not draw again what is there, and do not announce your actions. \
To speak without acting, write plain text. Your actions, with their params (? is optional):"""

PLACING = """\
The whiteboard is 1000 by 562, from the top left. Leave out a drawing's x, y, width and height, \
and it is measured and put in free space; give all four only to build a diagram. Give it an \
elementId to refer to it later. Colours are #rrggbb, on white. Drawing opens the board."""

USAGE = {
    "spotlight": "elementId. Dims the rest of the slide, which an open whiteboard hides",
    "laser": "elementId. Points at it",
    "play_video": "elementId",
    "wb_open": "none",
    "wb_close": "none. Only when asked, or to show the slide again",
    "wb_draw_text": "content (a few words; maths between $ signs), fontSize?, color?",
    "wb_draw_latex": "latex, color?",
    "wb_draw_shape": "shape (rectangle, circle, triangle), fillColor?",
    "wb_draw_chart": "chartType (bar, column, line, pie, ring, area, radar, scatter), "
    'data {"labels":["A","B"],"legends":["Sales"],"series":[[3,5]]}',
    "wb_draw_table": "data (rows of strings, the header first)",
    "wb_draw_line": 'startX, startY, endX, endY, color?, style? (dashed), points? (["","arrow"])',
    "wb_draw_code": "language, code, fileName?. Its lines get the ids L1, L2 and so on",
    "wb_edit_code": "elementId, operation (insert_after, insert_before, replace_lines, "
    "delete_lines), lineIds, content?",
    "wb_delete": "elementId",
    "wb_clear": "none",
    "widget_highlight": "target",
    "widget_annotation": "target, content",
    "widget_reveal": "target",
    "widget_setState": "state (an object of the widget's values)",
}


def is_of_use(scene: Scene) -> bool:
    """Otherwise the format would only lengthen every prompt of an ordinary chat."""
    return bool(scene.showing or scene.board.open or ASKS_FOR_BOARD.search(scene.cue.text))


def how_to_act(scene: Scene, persona: Persona) -> Iterator[str]:
    names = [name for name in USAGE if name in available(scene, persona)]
    if not names:
        return
    yield FORMAT
    yield from (f"- {name}: {USAGE[name]}." for name in names)
    if any(name.startswith("wb_draw") for name in names):
        yield PLACING
    if showing := scene.showing:
        if showing.elements and {"spotlight", "laser"} & set(names):
            yield "The slide's elements, by elementId:"
            yield from (f"- {element}: {what}" for element, what in showing.elements.items())
        if "play_video" in names:
            yield f"Videos: {', '.join(showing.videos)}."
        if any(name.startswith("widget_") for name in names):
            yield f"The widget's targets: {', '.join(showing.targets)}."


def on_board(board: Board) -> Iterator[str]:
    state = "open" if board.open else "closed"
    yield f"The whiteboard is {state}, and {'holds:' if board.drawings else 'empty.'}"
    for drawing in board.drawings:
        box = "x {:.0f}, y {:.0f}, {:.0f} by {:.0f}".format(*box_of(drawing))
        kind = drawing.type.removeprefix("wb_draw_")
        yield f"- {name_of(drawing)}: {kind} at {box}: {clip(gist(drawing), DRAWING_CHARS)}"
        if isinstance(drawing, Listing):
            lines = drawing.lines[:CODE_LINES]
            yield from (f"  {line_id}: {text[:DRAWING_CHARS]}" for line_id, text in lines)
    for name in clipped(board):
        yield f"{name} is clipped by the edge of the board."
    for over, under, share in list(overlaps(board))[-OVERLAPS_TOLD:]:
        yield f"{over} overlaps {under} by {share:.0%}."


def gist(drawing: Drawn) -> str:
    match drawing:
        case do.DrawText():
            return drawing.content
        case do.DrawLatex():
            return drawing.latex
        case do.DrawShape():
            return drawing.shape
        case do.DrawChart():
            return f"{drawing.chart_type} of {', '.join(drawing.data.labels)}"
        case do.DrawTable():
            return "; ".join(" | ".join(row) for row in drawing.data)
        case do.DrawLine():
            return "an arrow" if any(drawing.points) else "a line"
        case Listing():
            return drawing.file_name or drawing.language
