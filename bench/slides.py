"""Eight slides from a model that takes a second for each call."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from time import perf_counter

from bench import rig
from bench.figures import Figure
from tests.support.server import Room

SLIDES, SAMPLES = 8, 5


def eight_slides(scratch: Path) -> Iterator[Figure]:
    with rig.mock_model(1000) as model, rig.server(scratch, model) as server:
        _, cold = _deck(server.room())
        samples = [(*_deck(server.room()), *_bare(model)) for _ in range(SAMPLES)]
    first, last, bare_first, bare_last = map(median, zip(*samples, strict=True))
    yield Figure("Eight slides: the first is readable", first, "s", 2.5, bare_first)
    yield Figure("Eight slides: all are readable", last, "s", 3.5, bare_last)
    yield Figure("Eight slides: all, when ordered at launch", cold, "s", baseline=bare_last)


def _deck(room: Room) -> tuple[float, float]:
    """Seconds until a reader holds a document with one finished slide, and with all."""
    with room.events() as events:
        began = perf_counter()
        deck = room.create(brief="ocean tides for 12-year-olds", parts=SLIDES)

        def readable(count: int) -> float:
            for event in events:
                if event["type"] == "artifact":
                    assert not event["data"].get("error"), event
                    if event["data"]["partsReady"] >= count:
                        break
            assert sum(slide["status"] == "ready" for slide in deck.document()["slides"]) >= count
            return perf_counter() - began

        return readable(1), readable(SLIDES)


def _bare(model: rig.MockModel) -> tuple[float, float]:
    """The same calls: one for the outline, then one for each slide, all at once."""

    def call(_: int) -> float:
        model.first_token()
        return perf_counter() - began

    began = perf_counter()
    call(0)
    with ThreadPoolExecutor(SLIDES) as threads:
        ends = list(threads.map(call, range(SLIDES)))
    return min(ends), max(ends)
