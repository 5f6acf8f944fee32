"""A source's pictures, on slides."""

from collections.abc import Iterable, Sequence

from greenroom.sources.reading import Passage
from greenroom.studio.supplies import Supplies
from greenroom.verticals.canvas.checks import overlap
from greenroom.verticals.canvas.elements import Element
from greenroom.verticals.canvas.sheet import Box
from greenroom.verticals.canvas.slide import Slide

_KEPT = 3
_MARGIN, _PAPER = 24, "#ffffff"


async def kept_figures(passages: Sequence[Passage], supplies: Supplies) -> list[str]:
    """Stores the best pictures of these passages' pages. Another slide may take some first."""
    if not supplies.keep:
        return []
    found = await supplies.reading.pictures(passages)
    return [await supplies.keep(data, _extension(data)) for data in found[:_KEPT]]


def first_unused(figures: Sequence[str], slides: Iterable[Slide]) -> str | None:
    used = {each.src for slide in slides for each in slide.elements if each.type == "image"}
    return next((figure for figure in figures if figure not in used), None)


def uncropped(slide: Slide) -> Slide:
    """A source's picture is often a diagram, which must be seen whole, and on its white paper."""
    figure = next((each for each in slide.elements if each.type == "image" and each.src), None)
    if figure is None:
        return slide
    box = Box(figure.x, figure.y, figure.width, figure.height)
    margins = box.inset(_MARGIN, _MARGIN, _MARGIN, _MARGIN).fields()
    elements: list[Element] = []
    for each in slide.elements:
        if each is figure:
            elements.append(figure.model_copy(update={"fit": "contain", **margins}))
        elif not (each.slot == "decor" and overlap(each, figure)):
            elements.append(each)
        elif Box(each.x, each.y, each.width, each.height) == box:
            elements.append(each.model_copy(update={"fill": _PAPER}))
    return slide.model_copy(update={"elements": elements})


def _extension(picture: bytes) -> str:
    return "png" if picture.startswith(b"\x89PNG") else "jpeg"
