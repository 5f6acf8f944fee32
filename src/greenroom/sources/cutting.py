"""Pages become passages."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from greenroom.core.records import Citation
from greenroom.sources.index import UNSPACED
from greenroom.sources.records import Source, SourcePage
from greenroom.sources.weighing import is_listing, weight

PASSAGE_CHARS = 400

# A passage ends at a sentence where it can, else at a space, else anywhere.
_PASSAGE = re.compile(r".{1,400}\Z|.{120,399}(?:[.!?](?=\s)|[。！？\n])|.{120,399}\s|.{400}", re.S)
_NUMBER = re.compile(r"\d+")
_UNSPACED_BREAK = re.compile(f"\r(?<=[{UNSPACED}，。、；：！？）”]\r)(?=[{UNSPACED}，。、（“])")
_BROKEN_WORD = re.compile(r"-\r(?<=[a-z]-\r)(?=[a-z])")
# A bullet in a symbol font is extracted as a letter.
_BULLET = re.compile(r"^[lnquvØ§] (?=[A-Z][a-z])")
_SENTENCE_ENDS = tuple(".?!。？！")
_MARGIN_LINES = 2
_RUNNING_PAGES = 3
_LEAD_CHARS = 60

Trail = tuple[str, ...]


@dataclass(frozen=True)
class Passage:
    text: str
    citation: Citation | None = None
    """Absent for text that came with the brief."""
    headings: Trail = field(default=(), compare=False)
    """Those that it stands under, from the outermost."""
    weight: float = field(default=1, compare=False)
    """Less than 1 for what names a subject without explaining it."""
    place: int = field(default=0, compare=False)
    """Its position in a `Reading`."""


def cut_text(text: str) -> list[Passage]:
    return [Passage(piece) for piece in _pieces(text)]


def cut_pages(source: Source, pages: Sequence[SourcePage]) -> list[Passage]:
    texts = [page.text for page in pages]
    if source.kind == "pdf":
        texts = [_reflowed(lines) for lines in _without_running_heads(texts)]
    trails, passages = _trails(source), []
    cite = partial(Citation, name=source.name, source_id=source.id)
    for page, text in zip(pages, texts, strict=True):
        listing = is_listing(page.text)
        for headings, section in _sections(text, trails, page.number):
            for piece in _pieces(section):
                cited = cite(page=page.number, quote=piece)
                passages.append(Passage(piece, cited, headings, weight(piece, listing)))
    return passages


def _pieces(text: str) -> list[str]:
    return [piece for found in _PASSAGE.findall(text) if (piece := found.strip())]


def _trails(source: Source) -> list[tuple[int, Trail]]:
    """Each chapter's first page, and its title after those of the chapters that it is in."""
    trails: list[tuple[int, Trail]] = [(0, ())]
    for chapter in source.chapters:
        trails.append((chapter.first_page, (*trails[-1][1][: chapter.level - 1], chapter.title)))
    return trails


def _sections(
    text: str, trails: Sequence[tuple[int, Trail]], page: int
) -> Iterator[tuple[Trail, str]]:
    """A page's text, divided where a chapter's title begins a line."""
    first, end = (bisect_left(trails, (number, ())) for number in (page, page + 1))
    trail, start = trails[first - 1][1], 0
    for _, following in trails[first:end]:
        title = re.compile(rf"^[#\d. ]*{re.escape(following[-1][:30])}", re.I | re.M)
        # A short lead, such as "Chapter 3" above the title, belongs with what follows.
        if (found := title.search(text, start)) and found.start() - start > _LEAD_CHARS:
            yield trail, text[start : found.start()]
            start = found.start()
        trail = following
    yield trail, text[start:]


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
    wrapped = (len(line) >= full and not line.endswith(_SENTENCE_ENDS) for line in lines)
    bulleted = (_BULLET.sub("• ", line) for line in lines)
    text = "".join(line + "\n\r"[soft] for line, soft in zip(bulleted, wrapped, strict=True))
    return _UNSPACED_BREAK.sub("", _BROKEN_WORD.sub("", text)).replace("\r", " ")
