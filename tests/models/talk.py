"""What the tests of this folder say to a model."""

import asyncio
from typing import Literal

from pydantic import BaseModel

from greenroom.models.llm import Prompt, ToolSpec

PROMPT = Prompt("Be kind.", ["Sam: Hi", "", "Ann: Hello"], "Reply as Bob.")
KEY = "sk-saved-0123456789"
TOOL = ToolSpec(
    "look", "Look something up.", {"type": "object", "properties": {"what": {"type": "string"}}}
)


class Card(BaseModel):
    title: str
    points: list[str]


class Verdict(BaseModel):
    answer: Literal["yes", "no"]


CARD = Card(title="Tides", points=["High", "Low"])


async def until(condition):
    while not (value := condition()):  # noqa: ASYNC110  (what is watched announces nothing)
        await asyncio.sleep(0.02)
    return value


async def chat(llm, prompt=PROMPT, **options):
    *pieces, reply = [piece async for piece in llm.chat(prompt, **options)]
    return "".join(pieces), reply
