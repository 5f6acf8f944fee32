"""What an adapter is. It touches no storage, so a worker runs the same ones as the server.

Plug-ins use the `greenroom.adapters` entry point, which names a sequence of `AgentKind`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import ConfigDict, Field

from greenroom.agents.line import Line
from greenroom.core.config import Config
from greenroom.core.errors import AgentFailed
from greenroom.core.setups import AgentSetup
from greenroom.core.wire import Text, Wire

RESUME_FAILED = "resume_failed"


class File(Wire):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    name: Text
    media_type: Text = "application/octet-stream"
    data: bytes = Field(repr=False)

    @property
    def is_picture(self) -> bool:
        """Of a kind that models take inline."""
        return self.media_type in ("image/gif", "image/jpeg", "image/png", "image/webp")


class Began(Wire):
    """The agent's own id for this conversation. One that gives none is told everything again."""

    resume_id: Text


class Task(Wire):
    id: str
    resume_id: str | None = None
    """Without one, a new conversation begins."""
    prompt: str
    files: list[File] = []
    token: str = Field(default="", repr=False)
    """Opens the room's MCP server, at `Surroundings.mcp_url`, until the turn ends."""


AdapterLine = Line[Began | File]


class AgentModel(Wire):
    id: Text
    name: Text = ""


class Checkup(Wire):
    version: Text = ""
    models: list[AgentModel] = []
    detail: Text = ""
    """A sentence on what was found, and on what could not be tried without a turn."""


class PastConversation(Wire):
    resume_id: Text
    title: Text = ""
    updated_at: int | None = None


class Adapter:
    """It is made for one use. It fails with an `AgentFailed` whose hint is the next step."""

    async def run(self, task: Task, line: AdapterLine) -> None:
        """Take one turn. Cancelled, it stops the agent and leaves no process behind.

        If the conversation cannot be resumed, it raises `resume_failed()` before any work.
        """
        raise NotImplementedError

    async def check(self) -> Checkup:
        """See that the agent can be reached and is signed in, without spending a turn."""
        raise NotImplementedError

    async def conversations(self) -> list[PastConversation]:
        """Those of its folder that it could take up, the newest first."""
        return []


def resume_failed(reason: str) -> AgentFailed:
    return AgentFailed(RESUME_FAILED, reason)


@dataclass(frozen=True, kw_only=True)
class Surroundings:
    config: Config
    environment: Mapping[str, str] = field(repr=False)
    """The whole environment of a program that is started, the setup's own variables included."""
    mcp_url: str = ""
    """Where this machine reaches the server's `/mcp`, if a server runs."""


SetupField = Literal["folder", "model", "permission", "command", "env", "url", "headers", "agent"]


@dataclass(frozen=True, kw_only=True)
class AgentKind:
    """A type of external agent. Its module is light: `adapter` imports any SDK."""

    name: str
    title: str
    adapter: Callable[[AgentSetup, Surroundings], Adapter]
    """Called in a thread."""
    fields: Sequence[SetupField]
    """What the Agents page asks for. With `folder`, files go in and come back through it."""
    required: Sequence[SetupField] = ()
    programs: Sequence[str] = ()
    """Any of these on the PATH means that it is installed."""
    install: str = ""
    """A command or a sentence that tells how to get it."""
    resume_command: Callable[[AgentSetup, str], Sequence[str]] | None = None
    """What takes up a conversation in the agent's own terminal, from its folder."""
