"""Whatever a model writes within its schema, the lesson plays and nothing overlaps."""

import random
from itertools import combinations

import pytest

from greenroom.core.boards import Board
from greenroom.models.llm import Profile
from greenroom.verticals.canvas.board import box_of, clipped
from greenroom.verticals.canvas.checks import overlap
from greenroom.verticals.lesson.document import Lesson
from tests.verticals.lessons import LESSONS, generate
from tools.mock_llm import Sampler

TEXTS = {
    "short": ["Moon", "Ebb tide", "2", "a*x", "a", "x | y\n1 | 2\n3 | 4"],
    "long": [
        "The sea rises and falls twice a day, because the Moon pulls on it. " * 2,
        "Wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww and the **spring** tide of $x^2$",
        "\n".join(f"Harbour number {n} | {n}.5 | {n * n}" for n in range(5)),
        r"\sum_{i=1}^n \frac{1}{i^2} " * 4,
    ],
    "Chinese": [
        "潮汐",
        "月球的引力，使海水每天涨落两次。" * 3,
        "地点 | 潮差\n钱塘江 | 9\n芬迪湾 | 16",
    ],
    "odd": [
        "",
        " ",
        "\0",
        "**",
        "$",
        "|\n|",
        "\\frac{",
        "🌊",
        "a | nan\nb | inf",
        "- 1. ",
        "\ud800",
    ],
}


class Whimsy(Sampler):
    """Any value that fits, with these texts."""

    def __init__(self, root, chance, texts):
        super().__init__(root, 0)
        self.chance, self.texts = chance, texts

    def value(self, schema, refs=(), pick=0):
        self.items = self.chance.randrange(6)
        if schema.get("type") == "string" and not {"enum", "const"} & schema.keys():
            return self.chance.choice(self.texts)
        if schema.get("type") in ("number", "integer"):
            return self.chance.randint(-9, 9)
        return super().value(schema, refs, self.chance.randrange(100))


class Whimsical:
    def __init__(self, seed, texts):
        self.profile = Profile(name="whimsical", tools=False, small=seed % 3 == 0)
        self.chance, self.texts = random.Random(seed), texts

    async def fill(self, schema, prompt, **_):
        shape = schema.model_json_schema()
        return schema.model_validate(Whimsy(shape, self.chance, self.texts).value(shape))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("texts", TEXTS)
async def test_any_reply_gives_a_lesson_in_which_nothing_overlaps_or_leaves_the_canvas(texts, seed):
    lesson = await generate(Whimsical(seed, TEXTS[texts]), parts=9)

    assert LESSONS.settle(Lesson.model_validate_json(lesson.model_dump_json())) == lesson
    assert {flaw.code for flaw in LESSONS.check(lesson)} <= {"small_text", "bad_formula"}
    for scene in lesson.scenes:
        assert scene.status == "ready" and scene.actions
        elements = scene.slide.elements if scene.type == "slide" else []
        solid = [e for e in elements if e.type not in ("shape", "line")]
        assert [(a.id, b.id) for a, b in combinations(solid, 2) if overlap(a, b)] == []
        board = Board()
        for action in scene.actions:
            board = board.after(action)
            assert clipped(board) == []
            assert not any(overlap(*two) for two in combinations(map(box_of, board.drawings), 2))
        assert not board.open
