"""Eight slides, or eight scenes, from a model that takes a second for each call."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from time import perf_counter

from bench import rig
from bench.figures import Figure
from tests.support.server import Room

PARTS, SAMPLES = 8, 5


def eight_slides(scratch: Path) -> Iterator[Figure]:
    return _eight(scratch, "slides", "slides", "readable")


def eight_scenes(scratch: Path) -> Iterator[Figure]:
    """With the default settings, so a cast is generated too."""
    return _eight(scratch, "lesson", "scenes", "playable")


def _eight(scratch: Path, vertical: str, parts: str, usable: str) -> Iterator[Figure]:
    with rig.mock_model(1000) as model, rig.server(scratch, model) as server:
        _, cold = _build(server.room(), vertical, parts)
        samples = [(*_build(server.room(), vertical, parts), *_bare(model)) for _ in range(SAMPLES)]
    first, last, bare_first, bare_last = map(median, zip(*samples, strict=True))
    yield Figure(f"Eight {parts}: the first is {usable}", first, "s", 2.5, bare_first)
    yield Figure(f"Eight {parts}: all are {usable}", last, "s", 3.5, bare_last)
    yield Figure(f"Eight {parts}: all, when ordered at launch", cold, "s", baseline=bare_last)


def _build(room: Room, vertical: str, parts: str) -> tuple[float, float]:
    """Seconds until a reader holds a document in which part one is finished, and every part."""
    with room.events() as events:
        began = perf_counter()
        made = room.create(vertical=vertical, brief="ocean tides for 12-year-olds", parts=PARTS)
        finished: list[bool] = []

        def holding(count: int) -> float:
            while sum(finished[:count]) < count:
                change = events.until("artifact")
                assert not change["error"], change
                if change["partsReady"] >= count:
                    finished[:] = (part["status"] == "ready" for part in made.document()[parts])
            return perf_counter() - began

        return holding(1), holding(PARTS)


def _bare(model: rig.MockModel) -> tuple[float, float]:
    """The same calls: one for the outline, then one for each part, all at once."""

    def call(_: int) -> float:
        model.first_token()
        return perf_counter() - began

    began = perf_counter()
    call(0)
    with ThreadPoolExecutor(PARTS) as threads:
        ends = list(threads.map(call, range(PARTS)))
    return min(ends), max(ends)
