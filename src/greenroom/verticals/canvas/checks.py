"""Flaws in a slide that fitting cannot mend."""

from collections.abc import Iterator
from itertools import combinations

from greenroom.studio.vertical import Diagnostic
from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas import maths
from greenroom.verticals.canvas.base import HEIGHT, WIDTH
from greenroom.verticals.canvas.fitting import fit
from greenroom.verticals.canvas.slide import Slide
from greenroom.verticals.canvas.theme import Fonts

LEGIBLE = 11
# Boxes are larger than their text, so a small overlap seldom shows.
_OVERLAP = 0.3
_ROOM_HINT = "Shorten it, enlarge its box, or split the slide in two."


def check_slide(slide: Slide, fonts: Fonts, path: str) -> Iterator[Diagnostic]:
    """`path` points to the slide in its document."""
    for index, element in enumerate(slide.elements):
        for code, flaw, hint in _flaws(element, fonts):
            message = f"The {element.type} element {element.id!r} {flaw}."
            yield Diagnostic(code=code, message=message, hint=hint, path=f"{path}/elements/{index}")
    solid = [(i, e) for i, e in enumerate(slide.elements) if e.type not in ("shape", "line")]
    for (_, under), (index, over) in combinations(solid, 2):
        # Words on a picture are a caption.
        if under.type not in ("image", "video") and overlap(under, over) >= _OVERLAP:
            yield Diagnostic(
                code="overlap",
                message=f"The element {over.id!r} covers {under.id!r}.",
                hint="Move or resize one of them.",
                path=f"{path}/elements/{index}",
            )


def overlap(a: el.Placed, b: el.Placed) -> float:
    """The share of the smaller box that the other covers."""
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
    if across <= 0 or down <= 0:
        return 0
    return (across * down) / max(min(a.width * a.height, b.width * b.height), 1)


def _flaws(element: el.Element, fonts: Fonts) -> Iterator[tuple[str, str, str]]:
    right, bottom = element.x + element.width, element.y + element.height
    if min(element.x, element.y, WIDTH - right, HEIGHT - bottom) < -0.5:
        hint = f"Keep it within x 0 to {WIDTH} and y 0 to {HEIGHT}."
        yield "off_canvas", "reaches past the edge of the slide", hint
    if isinstance(element, el.Lettered) and (found := fit(element, fonts)):
        if not found.fits:
            yield "overflow", "does not fit its box at any size", _ROOM_HINT
        elif found.size < LEGIBLE:
            yield "small_text", f"is hard to read at {found.size:g} px", _ROOM_HINT
    if any(maths.parse(latex) is None for latex in formulas(element)):
        yield "bad_formula", "holds malformed LaTeX", "Check its braces and each command's parts."


def formulas(element: el.Element) -> list[str]:
    if isinstance(element, el.TextElement):
        return [run.text for line in element.paragraphs for run in line.runs if run.math]
    return [element.latex] if isinstance(element, el.LatexElement) else []
