"""How wide text is, in ems, erring on the wide side. No font file is needed."""

import unicodedata
from functools import lru_cache

# Advance widths of ASCII 32 to 126 in hundredths of an em, rounded up: the wider of upright and
# italic in Liberation Sans and Serif, which are drawn to the widths of these two fonts.
_TABLES = {
    ("Arial", False): (
        "28 28 36 56 56 89 67 20 34 34 39 59 28 34 28 28 56 56 56 56 56 56 56 56 56 56 28 28 59 "
        "59 59 56 102 67 67 73 73 67 62 78 73 28 50 67 56 84 73 78 67 78 73 67 62 73 67 95 67 67 "
        "62 28 28 28 47 56 34 56 56 50 56 56 28 56 56 23 23 50 23 84 56 56 56 56 34 50 28 56 50 "
        "73 50 50 50 34 26 34 59 "
    ),
    ("Arial", True): (
        "28 34 48 56 56 89 73 24 34 34 39 59 28 34 28 28 56 56 56 56 56 56 56 56 56 56 34 34 59 "
        "59 59 62 98 73 73 73 73 67 62 78 73 28 56 73 62 84 73 78 67 78 73 67 62 73 67 95 67 67 "
        "62 34 28 34 59 56 34 56 62 56 62 56 34 62 62 28 28 56 28 89 62 62 62 62 39 56 34 62 56 "
        "78 56 56 50 39 28 39 59 "
    ),
    ("Times New Roman", False): (
        "25 34 42 50 50 84 78 22 34 34 50 68 25 34 25 28 50 50 50 50 50 50 50 50 50 50 34 34 68 "
        "68 68 50 93 73 67 67 73 62 62 73 73 34 45 73 62 89 73 73 62 73 67 56 62 73 73 95 73 73 "
        "62 39 28 39 47 50 34 50 50 45 50 45 34 50 50 28 28 50 28 78 50 50 50 50 39 39 28 50 50 "
        "73 50 50 45 48 28 48 55 "
    ),
    ("Times New Roman", True): (
        "25 39 56 50 50 100 84 28 34 34 50 57 25 34 25 28 50 50 50 50 50 50 50 50 50 50 34 34 57 "
        "57 57 50 94 73 67 73 73 67 67 78 78 39 50 78 67 95 73 78 62 78 73 56 67 73 73 100 73 73 "
        "67 34 28 34 59 50 34 50 56 45 56 45 34 50 56 28 34 56 28 84 56 50 56 56 45 39 34 56 50 "
        "73 50 50 45 40 23 40 57 "
    ),
}
_WIDTHS = {face: [int(width) / 100 for width in table.split()] for face, table in _TABLES.items()}
_MONOSPACED = 0.61
# Verdana, among the widest of the common fonts, is about this much wider than Arial.
_UNKNOWN_FAMILY = 1.2
WIDEST = 1.3
"""An emoji."""


def is_wide(char: str) -> bool:
    """Chinese, Japanese, Korean or an emoji: a line may break on either side of it."""
    return unicodedata.east_asian_width(char) in "WF"


@lru_cache(maxsize=2**15)
def _advance(char: str, family: str, bold: bool) -> float:
    category = unicodedata.category(char)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So":
        return WIDEST
    if is_wide(char):
        return 1
    if char == "\t":
        return 8 * _advance(" ", family, bold)
    letter = unicodedata.normalize("NFD", char)[0]
    if not " " <= letter <= "~":
        return 0.8 if category == "Ll" else 1.05
    if family == "Courier New":
        return _MONOSPACED
    if (family, bold) in _WIDTHS:
        return _WIDTHS[family, bold][ord(letter) - 32]
    return max(_WIDTHS["Arial", bold][ord(letter) - 32] * _UNKNOWN_FAMILY, _MONOSPACED)


def text_width(text: str, family: str, bold: bool = False) -> float:
    return sum(_advance(char, family, bold) for char in text)
