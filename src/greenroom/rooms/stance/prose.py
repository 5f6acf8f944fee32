"""Finds the sentences that a speaker says in their own voice."""

import re
from collections.abc import Iterator

QUOTED = "□"
"""Stands in for a quotation or a piece of code."""

# Every repetition is bounded or cannot fail, so that unclosed marks cost no more than closed ones.
_BORROWED = re.compile(
    r"""
    (?: ^ | (?=[`~"“„«＂「『《'‘h]) ) (?:  # Most places are ruled out by this one test.
      ```(?s:.*?)(?:```|\Z) | ~~~(?s:.*?)(?:~~~|\Z) | `[^`\n]{1,400}` | ~~[^~\n]{1,400}~~
    | ^[ ]{0,3}[>＞].*
    | "[^"\n]{1,600}" | “[^“”]{1,600}” | „[^„“\n]{1,600}“ | «[^«»]{1,600}» | ＂[^＂\n]{1,600}＂
    | 「[^「」]{1,600}」 | 『[^『』]{1,600}』 | 《[^《》\n]{1,100}》
    | (?<![A-Za-z0-9*])['‘](?=\w)(?:[^'‘’\n]|(?<=[a-z])['’](?=[a-z])){1,300}+['’](?![A-Za-z])
    | https?://[!-~]+
    )
    """,
    re.MULTILINE | re.VERBOSE,
)
_ABBREVIATIONS = ("Dr", "Mr", "Mrs", "Ms", "Prof", "vs", "e.g", "i.e", "..")
_END = re.compile(r"\.[*_)]{0,3}(?=\s|\Z)|[!?。！？]+[*_)]{0,3}|\n")
_LONGEST_SENTENCE = 600
_CLOSINGS = {".": ".", "。": ".", ",": ","}
_WRAPPER = re.compile(r'[\s*_]*+(["“「『＂])')
_QUOTATION_MARK = re.compile(r'["“”「」『』＂]')
_WORD = re.compile(r"\w")


def own_words(text: str) -> str:
    """The text at the same length, with quotations, code and links blanked."""
    return _BORROWED.sub(_blank, _unwrapped(text))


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


def _unwrapped(text: str) -> str:
    """Small models put a whole reply in quotation marks, and may never close them."""
    opening = _WRAPPER.match(text)
    if opening is None:
        return text
    start, depth = opening.start(1), 1
    for mark in _QUOTATION_MARK.finditer(text, start + 1):
        end = mark.start()
        follows_gap = text[end - 1] in " \n(:：" and _WORD.match(text, end + 1)
        depth += 1 if mark[0] in "“「『" or (mark[0] in '"＂' and follows_gap) else -1
        if depth == 0:
            if _WORD.search(text, end):
                return text
            return f"{text[:start]} {text[start + 1 : end]} {text[end + 1 :]}"
    return f"{text[:start]} {text[start + 1 :]}"


def _blank(borrowed: re.Match[str]) -> str:
    """A quotation that closes its sentence or its clause still does."""
    closing = _CLOSINGS.get(borrowed[0][1:][-2:-1], " ")
    return QUOTED.ljust(len(borrowed[0]) - 1) + closing[: len(borrowed[0]) - 1]
