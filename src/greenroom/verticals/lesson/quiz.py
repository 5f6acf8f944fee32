"""The questions of a quiz. A learner's copy has no `answer`, `explanation` or `rubric`."""

from typing import Literal

from pydantic import Field

from greenroom.core import limits
from greenroom.verticals.canvas.base import Id, Strict, short_id
from greenroom.verticals.canvas.elements import Words


class Option(Strict):
    id: Id = Field(default_factory=short_id)
    text: Words


class Question(Strict):
    """Its texts may hold `**bold**` and `$maths$`."""

    id: Id = Field(default_factory=short_id)
    """Unique within its lesson: answers are stored under it."""
    type: Literal["single", "multiple", "short_answer"] = "single"
    question: Words
    options: list[Option] = Field(default=[], max_length=limits.LIST_ITEMS.most)
    answer: list[Words] = Field(default=[], max_length=limits.LIST_ITEMS.most)
    """The ids of the right options; when writing, an option's letter or text will do. For a short
    answer, one model answer."""
    explanation: Words = ""
    rubric: Words = ""
    """What a short answer must say."""
    points: int = Field(default=1, ge=1, le=1000)
