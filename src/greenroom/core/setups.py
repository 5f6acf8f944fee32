"""How the owner has set up an agent that reaches beyond the room. Any room can cast it."""

from typing import Literal, Self

from pydantic import Field, model_validator

from greenroom.core.records import Name, Persona
from greenroom.core.wire import Text, Wire

Permission = Literal["ask", "acceptEdits", "plan"]

REMOTE_TYPES = ("http", "a2a")
"""They run nothing on the owner's machines, so only they can be opened to guests."""


class McpServer(Wire):
    """Either a command or a URL."""

    name: str = Field(pattern="^[A-Za-z0-9_-]{1,32}$")
    command: list[Text] = []
    env: dict[Name, Text] = Field(default={}, repr=False)
    url: Text = ""
    headers: dict[Name, Text] = Field(default={}, repr=False)


class AgentSetup(Wire):
    """The values of `env` and `headers` are secrets, which no route returns."""

    id: Name
    name: Name
    type: Name
    """An adapter's name, or `model` for a model agent with a folder or MCP servers."""
    folder: Text = ""
    """An absolute path, on the machine that runs it."""
    model: Text | None = None
    """As the agent's own program names it. Without it, that program's choice."""
    permission: Permission = "ask"
    enabled: bool = True
    open_to: Literal["granted", "members", "everyone"] = "granted"
    granted: list[Name] = []
    """Ids of people besides the owner. It holds only in rooms where they are members."""
    command: list[Text] = []
    """In place of the type's own program and leading arguments."""
    env: dict[Name, Text] = Field(default={}, repr=False)
    url: Text = ""
    headers: dict[Name, Text] = Field(default={}, repr=False)
    agent: Text = ""
    """Which one, for a program or a worker that has several."""
    mcp_servers: list[McpServer] = []
    timeout: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    """Seconds for which it may stay silent, in place of `--timeout`."""
    worker: Name | None = None
    """The id of the worker that runs it."""

    @model_validator(mode="after")
    def _closed_to_guests(self) -> Self:
        if self.open_to == "everyone" and (self.worker or self.type not in REMOTE_TYPES):
            raise ValueError("An agent that runs on your machines cannot be opened to guests")
        return self


def cast_as(setup: AgentSetup, persona: Persona) -> Persona:
    """The persona, with this setup taking its turns."""
    kind = "model" if setup.type == "model" else "external"
    return persona.model_copy(update={"setup": setup.id, "type": kind})
