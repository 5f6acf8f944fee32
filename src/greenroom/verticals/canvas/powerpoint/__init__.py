"""Drawing slides into a PPTX as native, editable objects. Import it late: python-pptx is slow."""

import io
from collections.abc import Sequence
from typing import Any

from greenroom.studio.vertical import Exported
from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas import maths
from greenroom.verticals.canvas.checks import formulas
from greenroom.verticals.canvas.powerpoint import charts, clips, graphics, tables, text
from greenroom.verticals.canvas.powerpoint.page import Page, printable
from greenroom.verticals.canvas.powerpoint.template import add_page, new_presentation
from greenroom.verticals.canvas.slide import Slide
from greenroom.verticals.canvas.theme import Theme

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.presentationml.presentation"

_PAINTERS: dict[str, Any] = {
    "text": text.draw_text,
    "code": text.draw_code,
    "latex": text.draw_latex,
    "image": graphics.draw_image,
    "video": clips.draw_video,
    "audio": clips.draw_audio,
    "shape": graphics.draw_shape,
    "line": graphics.draw_line,
    "chart": charts.draw_chart,
    "table": tables.draw_table,
}


def export_pptx(slides: Sequence[Slide], theme: Theme, *, title: str, language: str) -> Exported:
    """The slides must be settled. An element that cannot be drawn is left out, with a warning."""
    presentation = new_presentation(theme, title, language)
    warnings = []
    for number, slide in enumerate(slides, 1):
        page = add_page(presentation, slide, theme, language)
        for element in slide.elements:
            if flaw := _draw(page, element):
                warnings.append(
                    f"Slide {number}: the {element.type} element {element.id!r} {flaw}."
                )
        for unused in page.placeholders.values():
            page.tree.remove(unused.element)
        if slide.notes:
            page.slide.notes_slide.notes_text_frame.text = printable(slide.notes)
        if slide.status != "ready":
            warnings.append(f"Slide {number} has not been written yet.")
    file = io.BytesIO()
    presentation.save(file)
    return Exported(file.getvalue(), MEDIA_TYPE, warnings)


def _draw(page: Page, element: el.Element) -> str | None:
    before = set(page.tree)
    try:
        _PAINTERS[element.type](page, element)
    except Exception as error:  # Whatever one element does to a library, the rest are exported.
        for node in set(page.tree) - before:
            page.tree.remove(node)
        return f"was left out: {error}"
    if any(maths.parse(latex) is None for latex in formulas(element)):
        return "holds malformed LaTeX, which was exported as text"
    return None
