"""Rounds on the embedded 1.7B model."""

from collections.abc import Iterator
from pathlib import Path

from bench import rig
from bench.figures import Figure
from greenroom.core.config import default_home
from greenroom.models.embedded.weights import Weights, models_folder
from tests.support.server import ok, until

WEIGHTS = Weights("HuggingFaceTB/SmolLM2-1.7B-Instruct")
FOLDER = models_folder(default_home()).resolve()
FIRST_WORDS_SECONDS, ROUND_SECONDS, DOWNLOAD_SECONDS = 10, 45, 3600
QUESTIONS = (
    "Why does the sea have tides?",
    "How would you explain that to a 12-year-old?",
    "What experiment could show it in a classroom?",
    "What do people usually get wrong about it?",
)


def is_stored() -> bool:
    return WEIGHTS.path(FOLDER).is_file()


def rounds(scratch: Path) -> Iterator[Figure]:
    env = {"GREENROOM_MODEL": f"local:{WEIGHTS.source}", "GREENROOM_MODELS_DIR": FOLDER}
    with rig.mock_model() as unused, rig.server(scratch, unused, **env) as server:

        def loaded() -> bool:
            status = ok(server.api.get("/api/models/status"))["embedded"]
            assert status["state"] != "failed", status["problem"]
            return bool(status["state"] == "ready")

        ok(server.api.post("/api/admin/models/embedded"))
        until(loaded, DOWNLOAD_SECONDS)
        room = server.room(universe=None)
        opening, *later = (rig.time_round(room, question) for question in QUESTIONS)
    for which, (first, whole) in (
        ("first question", opening),
        ("slowest follow-up", map(max, zip(*later, strict=True))),
    ):
        yield Figure(f"1.7B model, {which}: first words", first, "s", FIRST_WORDS_SECONDS)
        yield Figure(f"1.7B model, {which}: three agents", whole, "s", ROUND_SECONDS)
