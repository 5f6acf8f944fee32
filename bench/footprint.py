"""How quickly Greenroom starts, and how much memory it keeps."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

import httpx2

from bench import rig
from bench.figures import Figure
from tests.support.server import environment

LAUNCHES, HELPS = 5, 15
MEMORY_BYTES = 200e6


def launch(scratch: Path) -> Iterator[Figure]:
    serve = [rig.GREENROOM, "serve", "--no-open", "--port"]
    bare_server = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1"]
    homes = [scratch / str(number) for number in range(LAUNCHES)]
    with rig.mock_model() as model:
        for kind in ("a new", "an existing"):
            pairs = []
            for home in homes:
                home.mkdir(exist_ok=True)
                env = environment(home, model.url)
                pairs.append((_answer(serve, "/health", env), _answer(bare_server, "/", env)))
            ours, bare = map(median, zip(*pairs, strict=True))
            yield Figure(f"Launch to first answer, on {kind} data folder", ours, "s", 2, bare)


def memory(scratch: Path) -> Iterator[Figure]:
    with rig.mock_model() as model, rig.server(scratch, model) as server:

        def idle(after: str) -> Figure:
            rig.wait_for_idle(server.process.pid)
            ours, bare = _resident(server.process.pid), _resident(model.pid)
            return Figure(f"Idle memory, after {after}", ours, "MB", MEMORY_BYTES, bare)

        yield idle("launch")
        room = server.room(universe=None)
        rig.time_round(room, "Why are there tides?")
        yield idle("a round")
        deck = room.create(brief="ocean tides", parts=8)
        assert deck.built()["status"] == "ready"
        deck.export("pptx").raise_for_status()
        yield idle("a deck and its PPTX too")


def help_text(scratch: Path) -> Iterator[Figure]:
    def seconds(*command: str) -> float:
        began = perf_counter()
        subprocess.run(command, env=environment(scratch), capture_output=True, check=True)
        return perf_counter() - began

    pairs = [
        (seconds(rig.GREENROOM, "--help"), seconds(sys.executable, "-c", "")) for _ in range(HELPS)
    ]
    ours, bare = map(median, zip(*pairs, strict=True))
    yield Figure("`greenroom --help`", ours, "ms", 0.3, bare)


def _answer(command: list[str], path: str, env: dict[str, str]) -> float:
    """Seconds from starting a server, whose last argument is its port, to its first 200."""
    port = rig.free_port()
    options = {"env": env, "cwd": env["HOME"], "stderr": subprocess.STDOUT}
    with httpx2.Client(trust_env=False) as client:
        began = perf_counter()
        with rig.process([*command, str(port)], **options) as started:
            rig.wait_for_answer(started, f"http://127.0.0.1:{port}{path}", client)
            return perf_counter() - began


def _resident(pid: int) -> int:
    return sum(member.memory_info().rss for member in rig.family(pid))
