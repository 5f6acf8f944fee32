"""Text, code and formulas, which are all text boxes in a PPTX."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, cast

from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.token import Comment, Keyword, Number, String
from pygments.util import ClassNotFound

from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.base import Color
from greenroom.verticals.canvas.checks import formulas
from greenroom.verticals.canvas.fitting import fitted
from greenroom.verticals.canvas.maths import extent, readable
from greenroom.verticals.canvas.powerpoint.equations import MATH, offer_both
from greenroom.verticals.canvas.powerpoint.page import Page, emu, frame_of, round_corners
from greenroom.verticals.canvas.powerpoint.paragraphs import write
from greenroom.verticals.canvas.tinting import contrast

_ANCHORS = {"top": MSO_ANCHOR.TOP, "middle": MSO_ANCHOR.MIDDLE, "bottom": MSO_ANCHOR.BOTTOM}
_TOKEN_COLORS = {Keyword: "accent", String: "accent2", Number: "accent3", Comment: "muted"}


def text_in(
    box: el.Placed, paragraphs: list[el.Paragraph], size: float, **style: Any
) -> el.TextElement:
    """Text that stands in for all or part of another element."""
    place = box.model_dump(include={"id", "x", "y", "width", "height"})
    sizes: dict[str, Any] = {"font_size": size, "fitted_size": size}
    return el.TextElement.model_construct(paragraphs=paragraphs, **place, **sizes, **style)


def add_box(page: Page, text: el.TextElement) -> Any:
    if shape := page.placeholders.pop(text.id, None):
        page.tree.append(shape.element)
        shape.left, shape.top, shape.width, shape.height = frame_of(text)
    else:
        shape = page.shapes.add_textbox(*frame_of(text))
    shape.name = text.id
    corner = 0.0
    if text.fill:
        round_corners(shape, text, text.radius)
        page.fill(shape.fill, text.fill)
        # A rounded shape insets its text by this much of its radius.
        corner = 0.29 * min(text.radius, text.width / 2, text.height / 2)
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.vertical_anchor = _ANCHORS[text.vertical_align]
    inset = emu(max(text.padding - corner, 0))
    frame.margin_left = frame.margin_top = frame.margin_right = frame.margin_bottom = inset
    write(page, shape.element.txBody, text)
    return shape


def _typeset(page: Page, shape: Any, text: el.TextElement, *, office_only: bool) -> Any:
    """Give a shape a twin that holds real equations, and return the twin."""
    twin = deepcopy(shape.element)
    write(page, twin.txBody, text, typeset=True)
    if twin.find(f".//{{{MATH}}}oMath") is not None:
        shape.element.addprevious(twin)
        offer_both(twin, shape.element, office_only=office_only)
    return twin


def draw_text(page: Page, text: el.TextElement) -> None:
    shape = add_box(page, text)
    if formulas(text):
        _typeset(page, shape, text, office_only=True)


def draw_latex(page: Page, latex: el.LatexElement) -> None:
    def centred(run: el.Run) -> el.TextElement:
        look = {"color": latex.color, "align": "center", "vertical_align": "middle"}
        return text_in(latex, [el.Paragraph(runs=[run])], latex.fitted_size, **look)

    spelt = centred(el.Run(text=readable(latex.latex), italic=True))
    shape = add_box(page, cast(el.TextElement, fitted(spelt, page.theme.fonts)))
    dark = contrast(page.theme.hex(latex.color), "#ffffff") > 4
    twin = _typeset(page, shape, centred(el.Run(text=latex.latex, math=True)), office_only=not dark)
    # LibreOffice stretches an equation to its box, so the box takes the equation's proportions.
    width, height = (ems * latex.fitted_size for ems in extent(latex.latex))
    twin.x, twin.cx = emu(latex.x + (latex.width - width) / 2), emu(width)
    twin.y, twin.cy = emu(latex.y + (latex.height - height) / 2), emu(height)
    twin.txBody.bodyPr.set("wrap", "none")


def _tokens(code: el.CodeElement) -> Iterator[tuple[str, Color | None]]:
    options = {"stripnl": False, "ensurenl": False}
    try:
        lexer = get_lexer_by_name(code.language, **options)
    except ClassNotFound:
        lexer = TextLexer(**options)
    for kind, words in lexer.get_tokens(code.code.expandtabs(4)):
        yield words, next((color for group, color in _TOKEN_COLORS.items() if kind in group), None)


def draw_code(page: Page, code: el.CodeElement) -> None:
    lines = [el.Paragraph()]
    for words, color in _tokens(code):
        for index, piece in enumerate(words.split("\n")):
            if index:
                lines.append(el.Paragraph())
            runs = lines[-1].runs
            if runs and runs[-1].color == color:
                runs[-1].text += piece
            elif piece:
                runs.append(el.Run(text=piece, color=color))
    panel = {"fill": "surface", "radius": 12, "padding": el.CODE_PADDING * code.fitted_size}
    spacing = {"line_height": el.CODE_LINE_HEIGHT, "paragraph_gap": 0}
    add_box(page, text_in(code, lines, code.fitted_size, font="code", **panel, **spacing))
