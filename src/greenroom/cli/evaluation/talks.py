"""Building and changing decks and lessons."""

from greenroom.cli.evaluation.task import Outcome, Task, says
from greenroom.core.wire import Json

TIDES: Json = {
    "title": "Tides",
    "slides": [
        {"id": "one", "layout": "title", "content": {"title": "Tides"}},
        {"id": "two", "content": {"title": "Causes", "points": ["The Moon pulls on the sea"]}},
    ],
}
FRACTIONS: Json = {
    "title": "Fractions",
    "scenes": [{"id": "one", "type": "slide", "title": "Halves and quarters"}],
}


def _is_dark(outcome: Outcome) -> bool:
    return max(bytes.fromhex(outcome.document["theme"]["colors"]["background"][1:])) < 96


def _questions(outcome: Outcome) -> list[Json]:
    return [each for scene in outcome.document["scenes"] for each in scene.get("questions", ())]


TASKS = (
    Task(
        name="slides.new",
        words="Make a deck of 3 slides on how bees make honey",
        command="/slides how bees make honey, in 3 slides",
        checks={
            "three slides": lambda o: len(o.document["slides"]) == 3,
            "nectar": lambda o: says(o.document["slides"], "nectar"),
        },
    ),
    Task(
        name="slides.theme",
        words="Give the deck a dark theme",
        command="/edit theme dark",
        checks={"a dark background": _is_dark},
        start=TIDES,
    ),
    Task(
        name="slides.edit",
        words="On slide 2, add a point about the Sun",
        command="/edit 2 add a point about the Sun",
        checks={
            "the Sun": lambda o: says(o.document["slides"][1]["elements"], r"\bsun"),
            "still the Moon": lambda o: says(o.document["slides"][1]["elements"], "moon"),
            "slide 1 as it was": lambda o: o.document["slides"][0] == o.before["slides"][0],
        },
        start=TIDES,
    ),
    Task(
        name="lesson.new",
        words="Make a lesson of 2 scenes on why ice floats",
        command="/lesson why ice floats, in 2 scenes",
        checks={
            "two scenes": lambda o: len(o.document["scenes"]) == 2,
            "density": lambda o: says(o.document["scenes"], "dens"),
            "narration": lambda o: says(o.document["scenes"][0]["actions"], '"speech"'),
        },
    ),
    Task(
        name="lesson.quiz",
        words="Add a quiz on halves and quarters to the lesson",
        command="/insert a quiz on halves and quarters",
        checks={
            "questions on them": lambda o: says(_questions(o), "half|halves|quarter|1/[24]"),
            "scene 1 as it was": lambda o: o.document["scenes"][0] == o.before["scenes"][0],
        },
        start=FRACTIONS,
    ),
)
