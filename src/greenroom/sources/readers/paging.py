"""What every reader gives, and how a flowing text is divided into pages."""

import re
from typing import Literal, TypedDict

Heading = tuple[str, int, int]
"""Its words, its level and the number of its page."""

PAGE_CHARS = 3_000
"""About what a printed page holds."""
_SECTION_CHARS = 200
_BLOCK = re.compile(r".{1,3000}\Z|.{1000,3000}(?:\n|[.!?]\s|[。！？])|.{1000,3000}\s|.{3000}", re.S)
# A terminal's colour codes, control characters, soft hyphens and marks of byte order.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ufffe\uffff]")


class Page(TypedDict):
    text: str
    state: Literal["read", "scanned", "illegible"]
    pictures: list[str]


class Paged(TypedDict):
    title: str
    headings: list[Heading]
    pages: list[Page]


class Refused(Exception):
    """With a reason that `refusals.py` knows."""


class Full(Exception):
    """The text is over the limit, so the rest need not be read."""


def tidied(text: str) -> str:
    return "\n".join(line.rstrip() for line in _INVISIBLE.sub("", text).splitlines()).strip("\n")


class Pager:
    """Gathers paragraphs into pages. A `with` block on it ends early once it is over `most`."""

    def __init__(self, most: int, *, flowing: bool = True) -> None:
        """A `flowing` text has no pages of its own, so headings and length make them."""
        self._left, self._flowing = most, flowing
        self._pages: list[Page] = []
        self._headings: list[Heading] = []
        self._body = 0
        """The characters on the last page, without its headings."""
        self.new_page()

    def __enter__(self) -> "Pager":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        return kind is Full

    def new_page(self) -> None:
        self._pages.append(Page(text="", state="read", pictures=[]))
        self._body = 0

    def turn(self) -> None:
        """Begin a page, unless one has just begun."""
        if self._pages[-1]["text"] or self._pages[-1]["pictures"]:
            self.new_page()

    def heading(self, title: str, level: int) -> None:
        if not (title := " ".join(tidied(title).split())):
            return
        if self._flowing and self._body > {1: 0, 2: _SECTION_CHARS}.get(level, PAGE_CHARS * 2 // 3):
            self.turn()
        self.mark(title, level)
        self._write(f"{'#' * level} {title}")

    def mark(self, title: str, level: int) -> None:
        """A chapter begins on this page."""
        self._headings.append((title, level, len(self._pages)))

    def paragraph(self, text: str) -> None:
        text = tidied(text)
        for block in _BLOCK.findall(text) if self._flowing else [text] if text else []:
            if self._flowing and self._body and self._body + len(block) > PAGE_CHARS:
                self.turn()
            self._body += len(block)
            self._write(block.rstrip())

    def picture(self, name: str | None) -> None:
        if name and name not in self._pages[-1]["pictures"]:
            self._pages[-1]["pictures"].append(name)

    def paged(self, title: str) -> Paged:
        """The first heading stands in for a missing title, if it is alone at its level."""
        pages = self._pages
        if not (pages[-1]["text"] or pages[-1]["pictures"]):
            pages = pages[:-1]
        for page in pages:
            page["state"] = "illegible" if page["pictures"] and not page["text"] else "read"
        headings = [heading for heading in self._headings if heading[2] <= len(pages)]
        if headings[1:] and all(level > headings[0][1] for _, level, _ in headings[1:]):
            title, headings = title or headings[0][0], headings[1:]
        return Paged(title=title, headings=headings, pages=pages)

    def _write(self, text: str) -> None:
        page = self._pages[-1]
        page["text"] += f"\n\n{text}" if page["text"] else text
        self._left -= len(text)
        if self._left < 0:
            raise Full
