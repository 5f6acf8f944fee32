"""The master and theme behind the slides, so that slides added in Office match them."""

from datetime import UTC, datetime
from typing import Any

from lxml import etree
from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn

from greenroom.verticals.canvas.base import WIDTH
from greenroom.verticals.canvas.powerpoint.page import SCHEME, Page, child, emu, printable
from greenroom.verticals.canvas.slide import Slide
from greenroom.verticals.canvas.theme import Theme

# Positions among the layouts of python-pptx's template.
_TITLE_SLIDE, _TITLE_AND_CONTENT, _TITLE_ONLY, _BLANK = 0, 1, 5, 6


def new_presentation(theme: Theme, title: str, language: str) -> Any:
    presentation: Any = Presentation()
    stretch = emu(WIDTH) / presentation.slide_width
    presentation.slide_width = emu(WIDTH)
    presentation.element.sldSz.attrib.pop("type", None)
    master = presentation.slide_master
    for sheet in (master, *master.slide_layouts):
        for node in sheet.element.xpath(".//a:xfrm/a:off | .//a:xfrm/a:ext"):
            name = "x" if "x" in node.attrib else "cx"
            node.set(name, str(round(int(node.get(name)) * stretch)))
    part = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    part.blob = _restyled(part.blob, theme)
    about = presentation.core_properties
    # python-pptx refuses a longer property.
    about.title, about.language = printable(title)[:255], language
    about.author = about.last_modified_by = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    return presentation


def _restyled(xml: bytes, theme: Theme) -> bytes:
    root = etree.fromstring(xml)
    colors = root.find(".//" + qn("a:clrScheme"))
    for role, (name, _) in SCHEME.items():
        slot = colors.find(qn(f"a:{name}"))
        slot.clear()
        child(slot, "a:srgbClr", val=theme.hex(role)[1:].upper())
    for tag, font in (("a:majorFont", theme.fonts.heading), ("a:minorFont", theme.fonts.body)):
        fonts = root.find(".//" + qn(tag))
        fonts.find(qn("a:latin")).set("typeface", font.family)
        fonts.find(qn("a:ea")).set("typeface", font.east_asian)
        fonts.find(qn("a:font") + "[@script='Hans']").set("typeface", font.east_asian)
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True))


def add_page(presentation: Any, slide: Slide, theme: Theme, language: str) -> Page:
    """Its title and main text go in placeholders, which outlines and screen readers rely on."""
    ids = {e.slot: e.id for e in reversed(slide.elements) if e.type == "text"}
    if "title" not in ids:
        layout, filled = _BLANK, []
    elif slide.layout == "title" and "subtitle" in ids:
        layout, filled = _TITLE_SLIDE, [ids["title"], ids["subtitle"]]
    elif "points" in ids:
        layout, filled = _TITLE_AND_CONTENT, [ids["title"], ids["points"]]
    else:
        layout, filled = _TITLE_ONLY, [ids["title"]]
    added = presentation.slides.add_slide(presentation.slide_layouts[layout])
    page = Page(added, theme, language, dict(zip(filled, added.placeholders, strict=True)))
    page.fill(added.background.fill, slide.background)
    return page
