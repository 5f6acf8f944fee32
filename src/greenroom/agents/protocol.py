"""The one protocol for whatever takes a turn. Plug-ins use the `greenroom.agents` entry point."""

from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from greenroom.agents.memory import Memory
from greenroom.agents.skills import Skills
from greenroom.core.config import Config
from greenroom.core.records import Message, Person, Persona, Step
from greenroom.models.llm import Llm, Prompt
from greenroom.models.service import Models
from greenroom.studio.service import Studio


class Prompter(Protocol):
    def __call__(self, *, brief: bool) -> Prompt:
        """The room as the speaker should read it; `brief` is for a small model."""


@dataclass(frozen=True, kw_only=True)
class Turn:
    id: str
    """The reply's id. A turn that a crash cut short is taken again under the same one."""
    room_id: str
    persona: Persona
    asker: Person
    """Who began the round. The agent may do only what they may."""
    cue: Message
    transcript: Sequence[Message]
    """The context window, ending with this round's replies so far."""
    prompt: Prompter
    in_class: bool = False
    """It is talking to learners, perhaps outside any room: it uses no tools, notes or skills."""
    llm: Llm | None = None
    """In place of the persona's model."""


class Agent(Protocol):
    def take_turn(self, turn: Turn) -> AsyncGenerator[str | Step, None]:
        """Yield the reply in pieces, and each step as it begins and again as it ends.

        The text may be a JSON array of text and action items, as the prompt teaches it.
        Only silence times out, and an empty string breaks it. Stop closes the generator.
        """


@dataclass(frozen=True, kw_only=True)
class Backstage:
    """What an agent type is built with."""

    config: Config
    models: Models
    studio: Studio
    memory: Memory
    skills: Skills


AgentType = Callable[[Backstage], Agent]
