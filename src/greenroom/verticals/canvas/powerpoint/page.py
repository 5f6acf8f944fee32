"""One slide of a PPTX, and the units, colours and markup that everything on it uses."""

import re
from dataclasses import dataclass
from typing import Any

from lxml import etree
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.oxml.ns import qn
from pptx.util import Emu

from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.base import Color
from greenroom.verticals.canvas.theme import Theme

SCHEME = {
    "text": ("dk1", MSO_THEME_COLOR.TEXT_1),
    "background": ("lt1", MSO_THEME_COLOR.BACKGROUND_1),
    "muted": ("dk2", MSO_THEME_COLOR.TEXT_2),
    "surface": ("lt2", MSO_THEME_COLOR.BACKGROUND_2),
    "accent": ("accent1", MSO_THEME_COLOR.ACCENT_1),
    "accent2": ("accent2", MSO_THEME_COLOR.ACCENT_2),
    "accent3": ("accent3", MSO_THEME_COLOR.ACCENT_3),
    "accent4": ("accent4", MSO_THEME_COLOR.ACCENT_4),
    "accent5": ("accent5", MSO_THEME_COLOR.ACCENT_5),
    "accent6": ("accent6", MSO_THEME_COLOR.ACCENT_6),
}
"""The roles that have a place in an Office theme, and so follow a change of theme there."""

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_REGIONS = {"en": "en-US", "zh": "zh-CN", "ja": "ja-JP", "ko": "ko-KR"}


def emu(pixels: float) -> Emu:
    """The canvas fills a slide 13⅓ inches wide."""
    return Emu(round(pixels * 12192))


def centipoints(pixels: float) -> int:
    return max(int(pixels * 96), 100)


def frame_of(element: el.Placed) -> tuple[Emu, Emu, Emu, Emu]:
    return emu(element.x), emu(element.y), emu(element.width), emu(element.height)


def printable(text: str) -> str:
    """Without the control characters that XML cannot hold."""
    return _NOT_XML.sub("", text)


def child(parent: Any, tag: str, **attributes: object) -> Any:
    return etree.SubElement(parent, qn(tag), {name: str(v) for name, v in attributes.items()})


def round_corners(shape: Any, element: el.Placed, radius: float) -> None:
    properties = shape.element.spPr
    for old in properties.findall(qn("a:prstGeom")):
        properties.remove(old)
    geometry = child(properties, "a:prstGeom", prst="roundRect" if radius else "rect")
    properties.insert(1, geometry)
    values = child(geometry, "a:avLst")
    if radius:
        share = min(radius / max(min(element.width, element.height), 1), 0.5)
        child(values, "a:gd", name="adj", fmla=f"val {round(share * 100_000)}")


@dataclass(frozen=True)
class Page:
    slide: Any
    theme: Theme
    language: str
    placeholders: dict[str, Any]
    """By the id of the element that will fill each."""

    @property
    def shapes(self) -> Any:
        return self.slide.shapes

    @property
    def tree(self) -> Any:
        return self.slide.shapes.element

    @property
    def locale(self) -> str:
        return _REGIONS.get(self.language, self.language)

    def tint(self, target: Any, color: Color) -> None:
        """Set one of python-pptx's colour objects."""
        if color in SCHEME:
            target.theme_color = SCHEME[color][1]
        else:
            channels = bytes.fromhex(self.theme.hex(color)[1:])
            target.rgb = RGBColor(*channels)

    def fill(self, target: Any, color: Color | None) -> None:
        """Set one of python-pptx's fill objects."""
        if color is None:
            target.background()
        else:
            target.solid()
            self.tint(target.fore_color, color)

    def color_into(self, parent: Any, color: Color) -> None:
        """Append the colour's markup."""
        if color in SCHEME:
            child(parent, "a:schemeClr", val=SCHEME[color][1].xml_value)
        else:
            child(parent, "a:srgbClr", val=self.theme.hex(color)[1:].upper())
