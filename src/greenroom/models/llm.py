"""What the rest of Greenroom knows of a language model. Importing it loads no provider's SDK."""

from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from pydantic import BaseModel

from greenroom.core.wire import Json

Filled = TypeVar("Filled", bound=BaseModel)


@dataclass(frozen=True, kw_only=True)
class Profile:
    name: str
    """As a person would choose it: `local` or `provider:model`."""
    tools: bool
    """It can call tools."""
    small: bool
    """It reads and writes slowly, one request at a time: keep prompts and replies short."""


@dataclass(frozen=True)
class Prompt:
    """Ordered from what most calls share to what is particular, so that prefixes are cached."""

    rules: str
    context: Sequence[str]
    """Shared by the calls of a round or a job, and only ever extended at its end."""
    task: str
    opening: str = ""
    """What the reply continues from, on a model that can be made to. It is not streamed."""
    decisive: bool = False
    """It asks for a verdict, which the embedded model gives with no randomness."""
    needs_tools: bool = False
    """If the provider refuses tools, the call fails rather than going on without them."""


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: Json


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str
    """JSON text as the model wrote it, which may be malformed."""


@dataclass(frozen=True)
class Reply:
    """Ends the stream of one model call."""

    calls: Sequence[ToolCall] = ()
    truncated: bool = False
    """It ran into `max_tokens`."""
    native: object = field(default=None, repr=False)
    """The provider's own form of the reply, thinking included, to send back with tool results."""


@dataclass(frozen=True)
class Exchange:
    """A reply that called tools, and one result for each call, in order."""

    reply: Reply
    results: Sequence[str]


class Llm(Protocol):
    """One model, charged to one room. Its failures are `ModelFailed`, after any retries."""

    @property
    def profile(self) -> Profile: ...

    async def ready(self) -> None:
        """Wait for a download or a load, if one is needed. The other methods do so too."""

    def chat(
        self,
        prompt: Prompt,
        *,
        tools: Sequence[ToolSpec] = (),
        exchanges: Sequence[Exchange] = (),
        max_tokens: int | None = None,
    ) -> AsyncGenerator[str | Reply, None]:
        """Stream text, then one `Reply`. An empty string is a sign of life, such as thinking.

        Closing the generator ends the request. The caller times silence.
        """

    async def fill(
        self,
        schema: type[Filled],
        prompt: Prompt,
        *,
        max_tokens: int | None = None,
        progress: Callable[[Json], None] | None = None,
    ) -> Filled:
        """Have the model fill `schema`. It fails after the configured time of silence.

        `progress` gets the reply so far, unchecked and without its unfinished string.
        On a small model, conversation goes ahead of the fills that are waiting.
        """
