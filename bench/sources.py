"""What a long PDF adds to a lesson, and how that grows with its pages."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import accumulate
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil

from bench import rig
from bench.figures import Figure
from tests.support.documents import excerpt, pdf, picture
from tests.support.server import Room

PAGES, LONGER, SAMPLES = 500, 4, 3
PAGE_WORDS, VOCABULARY = 600, 30_000


def long_pdf(scratch: Path) -> Iterator[Figure]:
    with rig.mock_model(1000) as model:
        seconds, memory = _cost(scratch / "long", model, PAGES)
        yield Figure(f"A PDF of {PAGES} pages: added to a lesson", seconds, "s", 3)
        yield Figure(f"A PDF of {PAGES} pages: peak memory added", memory, "MB")
        more_seconds, more_memory = _cost(scratch / "longer", model, PAGES * LONGER)
    # Linear growth meets these targets: the baseline is the shorter book.
    name = f"A PDF of {PAGES * LONGER:,} pages"
    yield Figure(f"{name}: added to a lesson", more_seconds, "s", LONGER * seconds, seconds)
    yield Figure(f"{name}: peak memory added", more_memory, "MB", LONGER * memory, memory)


def _cost(home: Path, model: rig.MockModel, pages: int) -> tuple[float, float]:
    """Each sample has a new book and a new server, so that nothing is known or warm."""
    samples = []
    for seed in range(SAMPLES):
        book = _book(pages, seed)
        with rig.server(home / str(seed), model) as server:
            _lesson(server.room())
            bare = _lesson(server.room())
            with _watching(server.process.pid) as sizes:
                taken = _lesson(server.room(), book)
        samples.append((taken - bare, max(sizes) - sizes[0]))
    seconds, memory = map(median, zip(*samples, strict=True))
    return seconds, memory


def _lesson(room: Room, book: bytes | None = None) -> float:
    """Seconds from the first byte of the upload until every scene is ready."""
    with room.events() as events:
        began = perf_counter()
        sources = [excerpt(room, "book.pdf", book)] if book else []
        room.create(vertical="lesson", brief="ocean tides", parts=8, sources=sources)
        while (state := events.until("artifact"))["status"] == "building":
            pass
    assert state["status"] == "ready", state
    return perf_counter() - began


def _book(count: int, seed: int) -> bytes:
    """Full pages of words as frequent as a language's, with running heads, chapters and figures."""
    chance = random.Random(seed)
    lengths = (2 + len(str(rank)) + chance.randrange(3) for rank in range(VOCABULARY))
    words = ["".join(chance.choices("etaoinshrdlucmfwyp", k=length)) for length in lengths]
    words[200:202] = "ocean", "tides"
    weights = list(accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))

    def page(number: int) -> str:
        text = chance.choices(words, cum_weights=weights, k=PAGE_WORDS)
        sentences = (" ".join(text[at : at + 15]).capitalize() for at in range(0, PAGE_WORDS, 15))
        return f"The Long Book\n{'. '.join(sentences)}.\n{number}"

    return pdf(
        [page(number) for number in range(1, count + 1)],
        bookmarks={number: f"Chapter {number // 20 + 1}" for number in range(1, count, 20)},
        pictures={n: [(picture(n), (150, 20, 180, 120))] for n in range(1, count, 5)},
    )


@contextmanager
def _watching(pid: int) -> Iterator[list[int]]:
    """Samples of the resident memory of a process and all that it has started."""

    def size() -> int:
        total = 0
        for member in rig.family(pid):
            with suppress(psutil.NoSuchProcess):
                total += member.memory_info().rss
        return total

    def watch() -> None:
        while not done.wait(0.2):
            sizes.append(size())

    sizes, done = [size()], threading.Event()
    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield sizes
    finally:
        done.set()
        watcher.join()
