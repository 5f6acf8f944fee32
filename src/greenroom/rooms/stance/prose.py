"""Finds the sentences that a speaker says in their own voice."""

import re
from collections.abc import Iterator

QUOTED = "□"
"""Stands in for a quotation or a piece of code."""

# Every repetition is bounded or cannot fail, so that unclosed marks cost no more than closed ones.
_BORROWED = re.compile(
    r"""
      ```(?s:.*?)(?:```|\Z) | ~~~(?s:.*?)(?:~~~|\Z) | `[^`\n]{1,400}` | ~~[^~\n]{1,400}~~
    | ^[ ]{0,3}[>＞].*
    | "[^"\n]{1,600}" | “[^“”]{1,600}” | „[^„“\n]{1,600}“ | «[^«»]{1,600}» | ＂[^＂\n]{1,600}＂
    | 「[^「」]{1,600}」 | 『[^『』]{1,600}』 | 《[^《》\n]{1,100}》
    | (?<![A-Za-z0-9*])['‘](?=\w)(?:[^'‘’\n]|(?<=[a-z])['’](?=[a-z])){1,300}+['’](?![A-Za-z])
    | https?://[!-~]+
    """,
    re.MULTILINE | re.VERBOSE,
)
_ABBREVIATIONS = ("Dr", "Mr", "Mrs", "Ms", "Prof", "vs", "e.g", "i.e", "..")
_END = re.compile(r"\.[*_)]{0,3}(?=\s|\Z)|[!?。！？]+[*_)]{0,3}|\n")
_LONGEST_SENTENCE = 600


def own_words(text: str) -> str:
    """The text at the same length, with quotations, code and links blanked."""
    return _BORROWED.sub(_blank, text)


def sentences(text: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends. One that runs on is cut into pieces."""
    ends = [
        mark.end()
        for mark in _END.finditer(text)
        if not (mark[0] == "." and text.endswith(_ABBREVIATIONS, 0, mark.start()))
    ]
    start = 0
    for end in (*ends, len(text)):
        for piece in range(start, end, _LONGEST_SENTENCE):
            yield piece, min(end, piece + _LONGEST_SENTENCE)
        start = end


def _blank(borrowed: re.Match[str]) -> str:
    """A quotation that closes its sentence still does."""
    closes = len(borrowed[0]) > 2 and borrowed[0][-2] in ".。"
    return QUOTED.ljust(len(borrowed[0]) - 1) + ("." if closes else " ")[: len(borrowed[0]) - 1]
