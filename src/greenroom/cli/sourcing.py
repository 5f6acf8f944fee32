"""The files of `greenroom create --from`."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from greenroom.app import Greenroom
from greenroom.cli import terminal
from greenroom.core import limits
from greenroom.core.briefing import Excerpt
from greenroom.core.errors import Invalid
from greenroom.core.phrase import clip
from greenroom.sources import ranges
from greenroom.sources.records import Source

REPORT_SECONDS = 5


async def gather(
    room: Greenroom, files: Sequence[Path], pages: Sequence[str], chapters: Sequence[str]
) -> list[Excerpt]:
    """A file's pages are those given for it and those of the named chapters; else all."""
    limits.BRIEF_SOURCES.check(len(files))
    if pages and len(pages) != len(files):
        hint = "For the whole of a file, give --pages 1-"
        raise Invalid("bad_pages", "Give --pages once for each --from, in the same order.", hint)
    sources = [await room.add_source(file) for file in files]
    for words in chapters:
        if not any(_chapter_pages(source, words) for source in sources):
            titles = "; ".join(each.title for source in sources for each in source.chapters)
            hint = f"There are: {clip(titles, 600)}" if titles else "Use --pages."
            raise Invalid("no_such_chapter", f"No chapter's title has “{words}”.", hint)
    return [
        Excerpt(source_id=source.id, pages=_choice(source, given, chapters))
        for source, given in zip(sources, pages or [""] * len(files), strict=True)
    ]


@asynccontextmanager
async def reporting(room: Greenroom, excerpts: Sequence[Excerpt]) -> AsyncIterator[None]:
    """Show how OCR is getting on, and afterwards name the chosen pages that were left unread."""
    async with terminal.meanwhile(_watch(room, excerpts)):
        yield
    for excerpt in excerpts:
        source = await room.source(excerpt.source_id)
        if unread := ranges.written_as(_among(source.unread_pages, source, excerpt)):
            terminal.note(f"No text could be read on page {unread} of {source.name}.", "yellow")


async def _watch(room: Greenroom, excerpts: Sequence[Excerpt]) -> None:
    for excerpt in excerpts:
        while True:
            source = await room.source(excerpt.source_id)
            if not (left := len(_among(source.waiting_pages, source, excerpt))):
                break
            terminal.note(f"Reading the scanned pages of {source.name}: {left} to go")
            await asyncio.sleep(REPORT_SECONDS)


def _among(numbers: Sequence[int], source: Source, excerpt: Excerpt) -> list[int]:
    return sorted(set(numbers) & set(ranges.chosen(excerpt.pages, source.page_count, source.name)))


def _choice(source: Source, given: str, chapters: Sequence[str]) -> str:
    spans = (span for words in chapters for span in _chapter_pages(source, words))
    return ", ".join(filter(None, [given, *spans]))


def _chapter_pages(source: Source, words: str) -> list[str]:
    """So that "Chapter 1" does not also pick "Chapter 12"."""
    pattern = re.compile(rf"(?<![\d.]){re.escape(words)}(?!\d)", re.IGNORECASE)
    named = (each for each in source.chapters if pattern.search(each.title))
    return [f"{each.first_page}-{each.last_page}" for each in named]
