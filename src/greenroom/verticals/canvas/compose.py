"""Laying a slide out, while keeping what a person did to it by hand."""

from greenroom.core import limits
from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.content import read_content
from greenroom.verticals.canvas.fitting import fitted
from greenroom.verticals.canvas.layouts import LAYOUTS
from greenroom.verticals.canvas.markup import to_markup
from greenroom.verticals.canvas.sheet import Sheet
from greenroom.verticals.canvas.slide import Content, LayoutName, Slide
from greenroom.verticals.canvas.theme import Fonts

_CONTENT_FIELDS = (
    *("paragraphs", "src", "emoji", "chart_type", "labels", "series"),
    *("rows", "latex", "code", "language"),
)


def settle_slide(slide: Slide, fonts: Fonts) -> Slide:
    """Lay out any `content` that it was given, and fit its text. Idempotent."""
    if slide.content is not None:
        return lay_out(slide, slide.layout, slide.content, fonts)
    return slide.model_copy(update={"elements": [fitted(e, fonts) for e in slide.elements]})


def _arranged(layout: LayoutName, content: Content, fonts: Fonts) -> Sheet:
    sheet = Sheet(fonts)
    LAYOUTS[layout].arrange(sheet, content)
    return sheet


def lay_out(slide: Slide, layout: LayoutName, content: Content, fonts: Fonts) -> Slide:
    """Replace the elements that have a slot.

    Those added by hand stay, as do a chosen background and the styling of unchanged words.
    """
    sheet = _arranged(layout, content, fonts)
    added = [element for element in slide.elements if element.slot is None]
    limits.SLIDE_ELEMENTS.check(len(sheet.elements) + len(added))
    taken = {element.id for element in added}
    for element in sheet.elements:
        _restore_runs(element, slide)
        while element.id in taken:
            element.id = "_" + element.id
    chosen = slide.background not in ("background", "cover") and sheet.background == "background"
    update = {
        "layout": layout,
        "background": slide.background if chosen else sheet.background,
        "elements": sheet.elements + added,
        "content": None,
    }
    return settle_slide(slide.model_copy(update=update), fonts)


def _restore_runs(element: el.Element, old: Slide) -> None:
    """Content cannot say that a word is red or underlined, but the old slide can."""
    if not isinstance(element, el.TextElement):
        return
    peers = (e for e in old.elements if isinstance(e, el.TextElement) and e.slot == element.slot)
    styled = {to_markup(line): line for peer in peers for line in peer.paragraphs}
    for line in element.paragraphs:
        if before := styled.get(to_markup(line)):
            line.runs, line.level = before.runs, before.level
            if line.bullet != "none" and before.bullet != "none":
                line.bullet = before.bullet


def rewrite(slide: Slide, layout: LayoutName, content: Content, fonts: Fonts) -> Slide:
    """As `lay_out`, but a slide that was arranged by hand keeps its boxes if they still serve."""
    fresh = lay_out(slide, layout, content, fonts)
    new = {element.id: element for element in fresh.elements}
    if layout != slide.layout or _outline(fresh) != _outline(slide) or not rearranged(slide, fonts):
        return fresh
    elements = [
        old if old.slot in (None, "decor") else old.model_copy(update=_contents(new[old.id]))
        for old in slide.elements
    ]
    return settle_slide(slide.model_copy(update={"elements": elements}), fonts)


def _contents(element: el.Element) -> dict[str, object]:
    return {name: value for name, value in element if name in _CONTENT_FIELDS}


def _outline(slide: Slide) -> set[tuple[str, str]]:
    return {(e.id, e.type) for e in slide.elements if e.slot not in (None, "decor")}


def rearranged(slide: Slide, fonts: Fonts) -> bool:
    """Someone has moved or restyled what the layout placed."""

    def looks(elements: list[el.Element]) -> dict[str, object]:
        skipped = {*_CONTENT_FIELDS, "fitted_size", "column_widths", "row_heights"}
        return {e.id: e.model_dump(exclude=skipped) for e in elements if e.slot}

    return looks(slide.elements) != looks(
        _arranged(slide.layout, read_content(slide), fonts).elements
    )
