"""Pages become passages."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from greenroom.core.records import Citation
from greenroom.sources.index import UNSPACED
from greenroom.sources.records import Source, SourcePage

PASSAGE_CHARS = 400

# A passage ends at a sentence where it can, else at a space, else anywhere.
_PASSAGE = re.compile(r".{1,400}\Z|.{120,399}(?:[.!?](?=\s)|[。！？\n])|.{120,399}\s|.{400}", re.S)
_NUMBER = re.compile(r"\d+")
_ENDS_IN_PAGE = re.compile(r"[\s.,·…]\d{1,4}(?:[-–]\d{1,4})?$")
_UNSPACED_BREAK = re.compile(f"\r(?<=[{UNSPACED}，。、；：！？）”]\r)(?=[{UNSPACED}，。、（“])")
_BROKEN_WORD = re.compile(r"-\r(?<=[a-z]-\r)(?=[a-z])")
_MARGIN_LINES = 2
_RUNNING_PAGES = 3


@dataclass(frozen=True)
class Passage:
    text: str
    citation: Citation | None = None
    """Absent for text that came with the brief."""
    headings: tuple[str, ...] = field(default=(), compare=False)
    """Those that it stands under, from the outermost."""
    listing: bool = field(default=False, compare=False)
    """From a table of contents or an index, which names everything and explains nothing."""
    place: int = field(default=0, compare=False)
    """Its position in a `Reading`."""


def cut_text(text: str) -> list[Passage]:
    return [Passage(piece) for piece in _pieces(text)]


def cut_pages(source: Source, pages: Sequence[SourcePage]) -> list[Passage]:
    texts = [page.text for page in pages]
    if source.kind == "pdf":
        texts = [_reflowed(lines) for lines in _without_running_heads(texts)]
    headings, passages = _headings(source), []
    for page, text in zip(pages, texts, strict=True):
        listing = _is_listing(page.text)
        for piece in _pieces(text):
            cited = Citation(name=source.name, source_id=source.id, page=page.number, quote=piece)
            passages.append(Passage(piece, cited, headings.get(page.number, ()), listing))
    return passages


def _pieces(text: str) -> list[str]:
    return [piece for found in _PASSAGE.findall(text) if (piece := found.strip())]


def _headings(source: Source) -> dict[int, tuple[str, ...]]:
    by_page: dict[int, tuple[str, ...]] = {}
    trail: tuple[str, ...] = ()
    for chapter in source.chapters:
        trail = (*trail[: chapter.level - 1], chapter.title)
        by_page |= dict.fromkeys(range(chapter.first_page, chapter.last_page + 1), trail)
    return by_page


def _is_listing(text: str) -> bool:
    paged = [bool(_ENDS_IN_PAGE.search(line[-12:])) for line in text.splitlines() if line]
    return len(paged) >= 5 and sum(paged) * 2 > len(paged)


def _without_running_heads(texts: Sequence[str]) -> list[list[str]]:
    """Each page's lines. One that recurs in the margins, but for a number, is kept only once."""

    def margins(lines: list[str]) -> dict[int, str]:
        outer = [*range(_MARGIN_LINES), *range(len(lines) - _MARGIN_LINES, len(lines))]
        full = len(lines) > 3 * _MARGIN_LINES
        return {at: _NUMBER.sub("#", lines[at]) for at in outer if full and _is_label(lines[at])}

    pages = [text.splitlines() for text in texts]
    counts = Counter(form for lines in pages for form in set(margins(lines).values()))
    met: set[str] = set()
    for lines in pages:
        running = {
            at: form for at, form in margins(lines).items() if counts[form] >= _RUNNING_PAGES
        }
        lines[:] = [line for at, line in enumerate(lines) if running.get(at) not in met]
        met.update(running.values())
    return pages


def _is_label(line: str) -> bool:
    """Unlike a row of a table, or a sentence whose figure differs from page to page."""
    numbers = len(_NUMBER.findall(line))
    return len(line) < 100 and numbers <= (0 if line.endswith((".", "。")) else 3)


def _reflowed(lines: Sequence[str]) -> str:
    """Join the lines that broke only because they were full."""
    lengths = sorted(map(len, lines))
    full = 0.75 * lengths[len(lengths) * 3 // 4] if lines else 0
    text = "".join(line + ("\r" if len(line) >= full else "\n") for line in lines)
    return _UNSPACED_BREAK.sub("", _BROKEN_WORD.sub("", text)).replace("\r", " ")
