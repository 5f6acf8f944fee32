"""Recolouring a theme around one accent, keeping its text readable."""

import colorsys

from greenroom.verticals.canvas.base import ACCENTS, Color
from greenroom.verticals.canvas.theme import Theme

READABLE = 4.5
"""The contrast that WCAG asks of ordinary text."""


def _channels(color: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(color[1:])]


def _color(hue: float, lightness: float, saturation: float) -> str:
    return (
        "#" + bytes(round(c * 255) for c in colorsys.hls_to_rgb(hue, lightness, saturation)).hex()
    )


def _luminance(color: str) -> float:
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(color)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    low, high = sorted((_luminance(one), _luminance(other)))
    return (high + 0.05) / (low + 0.05)


def _readable(color: str, behind: str) -> str:
    """The colour, made darker or lighter until it stands out."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(color))
    step = -0.02 if _luminance(behind) > 0.18 else 0.02
    while contrast(color, behind) < READABLE and 0 <= lightness + step <= 1:
        lightness += step
        color = _color(hue, lightness, saturation)
    return color


def tinted(theme: Theme, accent: str) -> Theme:
    """The theme with its page, cover and first accent in the hue of `accent`."""
    hue, _, strength = colorsys.rgb_to_hls(*_channels(accent))
    colors = {}
    for role in ("background", "surface", "border", "text", "muted", "cover", "cover_accent"):
        _, lightness, saturation = colorsys.rgb_to_hls(*_channels(getattr(theme.colors, role)))
        colors[role] = _color(hue, lightness, min(saturation, strength))
    colors["accent"] = _readable(accent, colors["surface"])
    colors["muted"] = _readable(colors["muted"], colors["surface"])
    colors["cover_accent"] = _readable(colors["cover_accent"], colors["cover"])
    return theme.model_copy(update={"colors": theme.colors.model_copy(update=colors)})


def series_color(theme: Theme, index: int) -> Color:
    """The accents in turn, and at each further lap, 40% nearer to the colour of text."""
    lap, place = divmod(index, len(ACCENTS))
    if lap == 0:
        return ACCENTS[place]
    kept = 0.6**lap
    pairs = zip(_channels(theme.hex(ACCENTS[place])), _channels(theme.colors.text), strict=True)
    return "#" + bytes(round(255 * (own * kept + text * (1 - kept))) for own, text in pairs).hex()


def is_dark(theme: Theme) -> bool:
    return _luminance(theme.colors.background) < _luminance(theme.colors.text)
