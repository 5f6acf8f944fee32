"""The closing summary. A model lists agreements and open points, and code lays them out."""

from collections.abc import AsyncGenerator, Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from greenroom.agents.protocol import Output, Turn
from greenroom.core.phrase import Phrase, language_of
from greenroom.models.service import Models

SMALL_TOKENS = 300

AGREED = Phrase("**Agreed**", "**已达成一致**")
OPEN = Phrase("**Still open**", "**尚待解决**")
NOTHING = Phrase("Nothing.", "暂无。")


class Closing(BaseModel):
    agreements: Annotated[list[str], Field(description="What the speakers agree on")]
    open_points: Annotated[list[str], Field(description="What is disputed or unanswered")]


class BriefClosing(Closing):
    """A small model would go on until it ran out of tokens."""

    agreements: Annotated[list[str], Field(max_length=2)]
    open_points: Annotated[list[str], Field(max_length=2)]


class Summariser:
    """Takes the turn of a model agent that was asked for the summary."""

    def __init__(self, models: Models) -> None:
        self._models = models

    async def take_turn(self, turn: Turn) -> AsyncGenerator[Output, None]:
        llm = turn.model(self._models)
        small = llm.profile.small
        schema, most = (BriefClosing, SMALL_TOKENS) if small else (Closing, None)
        with turn.clock.stopped():  # The model times its own silence.
            closing = await llm.fill(schema, turn.prompt(brief=small), max_tokens=most)
        yield laid_out(closing)


def laid_out(closing: Closing) -> str:
    language = language_of(" ".join([*closing.agreements, *closing.open_points]))

    def listed(points: Sequence[str]) -> str:
        lines = dict.fromkeys(" ".join(point.split()) for point in points if point.strip())
        return "\n".join(f"- {line}" for line in lines) or NOTHING(language)

    parts = (
        AGREED(language),
        listed(closing.agreements),
        OPEN(language),
        listed(closing.open_points),
    )
    return "\n\n".join(parts)
