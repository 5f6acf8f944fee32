"""One request to a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from greenroom.core.records import Spend
from greenroom.core.wire import Json
from greenroom.models.llm import Exchange, Prompt, ToolSpec
from greenroom.models.signs import Listener


@dataclass(frozen=True, kw_only=True)
class Call:
    name: str
    """The model's name, under which the call is charged."""
    prompt: Prompt
    listener: Listener
    charge: Callable[[Spend], None]
    tools: Sequence[ToolSpec] = ()
    exchanges: Sequence[Exchange] = ()
    schema: type[BaseModel] | None = None
    max_tokens: int | None = None
    progress: Callable[[Json], None] | None = None
    vendor_options: bool = True
    """Send the vendor's additions to the request, such as its switch for thinking."""
