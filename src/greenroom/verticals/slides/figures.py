"""A source's pictures, on slides."""

from collections.abc import Iterable, Sequence

from greenroom.sources.reading import Passage
from greenroom.studio.supplies import Supplies
from greenroom.verticals.canvas.slide import Slide

_KEPT = 3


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
    """A source's picture is often a diagram, which must be seen whole."""
    elements = [
        each.model_copy(update={"fit": "contain"}) if each.type == "image" and each.src else each
        for each in slide.elements
    ]
    return slide.model_copy(update={"elements": elements})


def _extension(picture: bytes) -> str:
    return "png" if picture.startswith(b"\x89PNG") else "jpeg"
