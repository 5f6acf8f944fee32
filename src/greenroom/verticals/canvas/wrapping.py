"""How many lines a paragraph takes. All measures are in ems."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from greenroom.verticals.canvas.maths import extent
from greenroom.verticals.canvas.metrics import WIDEST, is_wide, text_width

INLINE_MATHS = 1.1
# Kerning, hinting and rounding differ a little between browsers and office programs.
_SAFETY = 1.015
# Office programs put a gap between Chinese and Latin letters.
_SCRIPT_GAP = 0.25
_NO_BREAK_BEFORE = frozenset("，。、；：？！）》」』】〉…—”’%,.;:?!)]ー々")
_NO_BREAK_AFTER = frozenset("（《「『【〈“‘([")


class Span(NamedTuple):
    text: str
    bold: bool = False
    math: bool = False


@dataclass(slots=True)
class Word:
    """What stays together on a line."""

    width: float = 0
    space: float = 0
    """The spaces after it, which may hang past the margin."""
    ends_line: bool = False


def _glyphs(spans: tuple[Span, ...], family: str) -> Iterator[tuple[str, float]]:
    for span in spans:
        if span.math:
            yield "x", extent(span.text)[0] * INLINE_MATHS
        else:
            yield from ((char, text_width(char, family, span.bold)) for char in span.text)


@lru_cache(maxsize=2**10)
def words(spans: tuple[Span, ...], family: str) -> tuple[Word, ...]:
    found, last = [Word()], "\n"
    for char, width in _glyphs(spans, family):
        if char == "\n":
            found[-1].ends_line = True
            found.append(Word())
        elif char == " ":
            found[-1].space += width
        else:
            if _breaks(last, char):
                found.append(Word())
            mixed = last not in " \n" and is_wide(last) != is_wide(char)
            found[-1].width += (width + _SCRIPT_GAP * mixed) * _SAFETY
        last = char
    return tuple(found)


def _breaks(last: str, char: str) -> bool:
    if last in " \n":
        return last == " "
    held = char in _NO_BREAK_BEFORE or last in _NO_BREAK_AFTER
    return (is_wide(last) or is_wide(char)) and not held


def count_lines(text: tuple[Word, ...], room: float) -> int:
    lines, used = 1, 0.0
    for word in text:
        if used and word.width and used + word.width > room:
            lines, used = lines + 1, 0
        if word.width > room:
            # It is broken between letters, and each line may waste most of one.
            lines += math.ceil(word.width / max(room - WIDEST, 0.2)) - 1
            used = max(room, WIDEST)
        else:
            used += word.width + word.space
        if word.ends_line:
            lines, used = lines + 1, 0
    return lines
