"""A source's chapters: from its bookmarks or headings, or else from lines that look like them."""

import re
from collections.abc import Iterator, Sequence

from greenroom.core import limits
from greenroom.core.phrase import clip
from greenroom.sources.readers.paging import Heading
from greenroom.sources.records import Chapter, SourcePage
from greenroom.sources.weighing import is_listing

_DEEPEST = 3
# A line that ends in a number is of the contents, or a running head.
_TITLE = r"[A-Z\u3400-\u9fff][^\n=×]{0,70}[^\s\d.,;:。，；]"
_ANNOUNCEMENT = re.compile(
    r"^(?:(?P<chapter>(?i:chapter|unit|lesson|module) (?:\d+|[IVX]+)\b"
    r"|第 ?[\d一二三四五六七八九十百]+ ?(?:章|课|单元))"
    rf"(?:[ \u3000:：.–—-]*{_TITLE}|[ \u3000]+\w)?"
    rf"|(?P<section>[1-9]\d?(?:\.[1-9]\d?){{1,2}})[ \u3000]+{_TITLE}(?:\n[A-Z][A-Z ?]+)?)$",
    re.MULTILINE,
)
_CONTENTS_CHAPTERS = 4
# Some typesetters make letters bold by printing them several times.
_OVERPRINTED = re.compile(r"(.{5,}?)(?: ?\1)+")


def chapters_of(headings: Sequence[Heading], pages: Sequence[SourcePage]) -> list[Chapter]:
    headings = headings or _announced(pages)
    levels = sorted({level for _, level, _ in headings})[:_DEEPEST]
    chapters: list[Chapter] = []
    unfinished: list[Chapter] = []
    for title, depth, number in sorted(headings, key=lambda heading: heading[2]):
        if depth not in levels or not title.strip():
            continue
        level, title = levels.index(depth) + 1, clip(title, limits.NAME_CHARS.most)
        shared = _begins_midway(title, pages[number - 1].text)
        while unfinished and unfinished[-1].level >= level:
            ended = unfinished.pop()
            ended.last_page = max(ended.first_page, number if shared else number - 1)
        chapters.append(Chapter(title=title, level=level, first_page=number, last_page=len(pages)))
        unfinished.append(chapters[-1])
    return chapters


def _begins_midway(title: str, text: str) -> bool:
    """Then the page also ends the chapter before."""
    return "".join(text.casefold().split()).find("".join(title.casefold().split())) > 100


def _announced(pages: Sequence[SourcePage]) -> list[Heading]:
    """Where "Chapter 3" or "3.2 Tides" first stands alone on a line, outside the contents."""
    headings: dict[str, Heading] = {}
    for page in pages:
        for label, title, level in _announcements(page.text):
            headings.setdefault(label.lower(), (title, level, page.number))
    return list(headings.values()) if len(headings) > 1 else []


def _announcements(text: str) -> Iterator[tuple[str, str, int]]:
    lines = list(_ANNOUNCEMENT.finditer(text))
    chapters = sum(bool(line["chapter"]) for line in lines)
    if lines and chapters < _CONTENTS_CHAPTERS and not is_listing(text):
        # The columns of a page do not always come in order.
        for line in lines if chapters else sorted(lines, key=_numbering):
            label = line["chapter"] or line["section"]
            yield label, _OVERPRINTED.sub(r"\1", line[0]), label.count(".") + 1


def _numbering(line: re.Match[str]) -> list[int]:
    return [int(number) for number in line["section"].split(".")]
