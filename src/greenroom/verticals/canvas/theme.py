"""The colours and fonts that elements refer to by role."""

from typing import Annotated

from pydantic import StringConstraints

from greenroom.core.records import Name
from greenroom.verticals.canvas.base import Color, Hex, Strict

Family = Annotated[str, StringConstraints(pattern=r"^\w[\w -]{0,63}$")]


class Palette(Strict):
    """A colour elsewhere in a document is one of these keys, or `#rrggbb`."""

    background: Hex
    surface: Hex
    """Cards and panels."""
    border: Hex
    """Rules and grid lines."""
    text: Hex
    muted: Hex
    """Secondary text."""
    accent: Hex
    """The six accents also colour a chart's series, in order."""
    accent2: Hex
    accent3: Hex
    accent4: Hex
    accent5: Hex
    accent6: Hex
    on_accent: Hex
    """Text on an accent."""
    cover: Hex
    """The background of opening, statement and closing slides."""
    on_cover: Hex
    cover_accent: Hex


class Font(Strict):
    """In CSS: `family`, then `fallbacks`."""

    family: Family
    """Arial, Times New Roman and Courier New are measured exactly, others with room to spare."""
    fallbacks: list[Family] = []
    """Ends with a generic family such as `sans-serif`, which CSS wants unquoted."""
    east_asian: Family = "Microsoft YaHei"
    """The font that a PPTX names for Chinese, Japanese and Korean text."""


class Fonts(Strict):
    heading: Font
    body: Font
    code: Font


class Theme(Strict):
    name: Name
    """The built-in theme that it began as."""
    colors: Palette
    fonts: Fonts

    def hex(self, color: Color) -> str:
        return color if color.startswith("#") else str(self.colors.model_dump()[color])
