"""Sources, as every surface sees them."""

from typing import Literal

from pydantic import Field

from greenroom.core.wire import Text, Wire

Kind = Literal["pdf", "docx", "pptx", "markdown", "text"]
PageState = Literal["read", "scanned", "illegible"]
"""`scanned`: only OCR can read it, and has not tried. `illegible`: it has, in vain."""


class Chapter(Wire):
    title: Text
    level: int
    """From 1, the outermost."""
    first_page: int
    last_page: int


class SourcePage(Wire):
    number: int
    text: Text
    state: PageState = "read"
    pictures: list[str] = Field(default=[], exclude=True)
    """Files in the source's folder. Those of a PDF are cut out when they are wanted."""


class Contents(Wire):
    name: str
    """Of the file."""
    kind: Kind
    title: Text
    page_count: int
    chapters: list[Chapter]
    unread_pages: list[int]
    """Scans and pictures from which no text could be had."""


class ParsedDocument(Contents):
    pages: list[SourcePage]


class Source(Contents):
    id: str
    size: int
    """In bytes."""
    waiting_pages: list[int]
    """Scans that OCR has yet to read. A build that needs one waits for it."""
    created_at: int


class PageView(Wire):
    name: str
    kind: Kind
    number: int
    page_count: int
    text: str
    images: list[str]
    """Addresses: of a PDF's page as it looks, or of the pictures on another kind's."""
    previous: int | None
    """The nearest page before it that the same person may open."""
    next: int | None
