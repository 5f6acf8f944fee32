"""Making room on a finished slide for a picture or a video, losing nothing that is on it."""

from dataclasses import dataclass, field

from greenroom.core import limits
from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.base import HEIGHT, WIDTH
from greenroom.verticals.canvas.checks import overlap
from greenroom.verticals.canvas.compose import lay_out, rearranged, settle_slide
from greenroom.verticals.canvas.content import read_content
from greenroom.verticals.canvas.sheet import Box
from greenroom.verticals.canvas.slide import Slide
from greenroom.verticals.canvas.sourcing import is_clip
from greenroom.verticals.canvas.theme import Fonts

_COLUMN = Box(680, 48, 296, HEIGHT - 96)


@dataclass(frozen=True)
class Inlaid:
    slide: Slide
    element_id: str
    """Of the picture or the video."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The new ids of elements that the layout has renumbered, by their old ones."""


def inlay(slide: Slide, source: str, alt: str, fonts: Fonts) -> Inlaid:
    inlaid = _filled(slide, source) or _laid_again(slide, source, fonts)
    inlaid = inlaid or _beside(slide, source)
    elements = [
        each.model_copy(update={"alt": alt}) if each.id == inlaid.element_id else each
        for each in inlaid.slide.elements
    ]
    settled = settle_slide(inlaid.slide.model_copy(update={"elements": elements}), fonts)
    return Inlaid(settled, inlaid.element_id, inlaid.renamed)


def _filled(slide: Slide, source: str) -> Inlaid | None:
    """In the place that an emoji holds."""
    for held in slide.elements:
        if held.type == "image" and held.slot == "figure" and not (held.src or is_clip(source)):
            picture = held.model_copy(update={"src": source})
            if not _meets_additions(picture, slide):
                elements = [picture if each is held else each for each in slide.elements]
                return Inlaid(slide.model_copy(update={"elements": elements}), held.id)
    return None


def _laid_again(slide: Slide, source: str, fonts: Fonts) -> Inlaid | None:
    """Where the slide's own layout puts it, unless that would undo or cover someone's work."""
    content = read_content(slide)
    if content.picture or rearranged(slide, fonts):
        return None
    fresh = lay_out(slide, slide.layout, content.model_copy(update={"picture": source}), fonts)
    placed = [each for each in fresh.elements if each.slot not in (None, "decor")]
    if any(_meets_additions(each, slide) for each in placed):
        return None
    figures = {each.type: each.id for each in placed if each.slot == "figure"}
    added = figures["video" if is_clip(source) else "image"]
    renamed = {e.id: figures.get(e.type, added) for e in slide.elements if e.slot == "figure"}
    return Inlaid(fresh, added, renamed)


def _meets_additions(element: el.Element, slide: Slide) -> bool:
    return any(overlap(element, each) for each in slide.elements if each.slot is None)


def _beside(slide: Slide, source: str) -> Inlaid:
    """In a column of its own, with all else narrowed alike so that it keeps its arrangement."""
    limits.SLIDE_ELEMENTS.check(len(slide.elements) + 1)
    reach = max([WIDTH, *(each.x + each.width for each in slide.elements)])
    elements = [_narrowed(each, (_COLUMN.x - 16) / reach) for each in slide.elements]
    added: el.Element
    if is_clip(source):
        added = el.VideoElement.model_validate(
            {"src": source} | _COLUMN.band(_COLUMN.width * 9 / 16).fields()
        )
    else:
        added = el.ImageElement.model_validate(
            {"src": source, "radius": 16} | _COLUMN.band(_COLUMN.width).fields()
        )
    return Inlaid(slide.model_copy(update={"elements": [*elements, added]}), added.id)


def _narrowed(element: el.Element, factor: float) -> el.Element:
    """What is round or square stays so."""
    square = element.height > 0 and abs(element.width - element.height) <= 1
    height = element.height * (factor if square else 1)
    top = element.y + (element.height - height) / 2
    box = Box(element.x * factor, top, element.width * factor, height)
    return element.model_copy(update=box.fields())
