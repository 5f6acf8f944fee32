"""Hands an agent its room's MCP server, and keeps the token out of all that the agent says."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar
from urllib.parse import urlsplit

from greenroom.agents.external.adapter import (
    Adapter,
    AdapterLine,
    Began,
    Checkup,
    File,
    PastConversation,
    Surroundings,
    Task,
)
from greenroom.core.approvals import Request, Ruling
from greenroom.core.errors import GreenroomError
from greenroom.core.hosts import is_loopback
from greenroom.core.steps import Step
from greenroom.core.wire import Wire

Shape = TypeVar("Shape", bound=Wire)

# Not `greenroom`, under which people add the server to these programs themselves.
NAME = "greenroom_room"
VARIABLE = "ROOM_MCP_TOKEN"
NOTE = (
    f"The MCP server `{NAME}` has this room's messages and its stage: forms, apps, slides and "
    "lessons. Those are not files. Read, create and change them with its tools."
)
# The first request loads the server's SDK, and Codex would begin its turn without the tools.
STARTUP_MS = 15_000
HIDDEN = "[token]"
_TOOL = re.compile(rf"mcp__{NAME}__(?!.*__)[\w-]+")


@dataclass(frozen=True)
class RoomServer:
    url: str
    token: str = field(repr=False)

    def briefed(self, prompt: str) -> str:
        return f"{prompt}\n\n{NOTE}"

    def environment(self, inherited: Mapping[str, str]) -> dict[str, str]:
        """With the token in `VARIABLE`. A proxy could not reach a server on this machine."""
        environment = {**inherited, VARIABLE: self.token}
        host = urlsplit(self.url).hostname or ""
        proxied = any(name.upper() in ("HTTP_PROXY", "ALL_PROXY") for name in inherited)
        direct = inherited.get("no_proxy") or inherited.get("NO_PROXY") or ""
        if proxied and is_loopback(host) and {"*", host}.isdisjoint(direct.split(",")):
            environment |= dict.fromkeys(("NO_PROXY", "no_proxy"), f"{direct},{host}".lstrip(","))
        return environment


def room_server(task: Task, surroundings: Surroundings) -> RoomServer | None:
    """There is none without a running server, or from a center of an earlier release."""
    url = surroundings.mcp_url
    return RoomServer(url, task.token) if url and task.token else None


def is_room_tool(name: str) -> bool:
    """Such a call needs no approval: the token bounds it, and each edit can be restored."""
    return bool(_TOOL.fullmatch(name))


class Discreet(Adapter):
    def __init__(self, adapter: Adapter) -> None:
        self._adapter = adapter

    async def run(self, task: Task, line: AdapterLine) -> None:
        if not task.token:
            await self._adapter.run(task, line)
            return
        hiding = _Hiding(line, task.token)
        try:
            await self._adapter.run(task, hiding)
        except GreenroomError as error:
            if task.token not in str(error):
                raise
            hint = error.hint and error.hint.replace(task.token, HIDDEN)
            raise type(error)(error.code, error.message.replace(task.token, HIDDEN), hint) from None
        hiding.flush()

    async def check(self) -> Checkup:
        return await self._adapter.check()

    async def conversations(self) -> list[PastConversation]:
        return await self._adapter.conversations()


class _Hiding:
    def __init__(self, line: AdapterLine, token: str) -> None:
        self._line, self._token = line, token
        self._held = ""
        """The end of the text so far, while it may be the beginning of the token."""

    def emit(self, output: str | Step | Began | File) -> None:
        if isinstance(output, str):
            output = self._safe_part(output)
        elif isinstance(output, File):
            data = output.data.replace(self._token.encode(), HIDDEN.encode())
            output = output.model_copy(update={"data": data})
        elif isinstance(output, Step):
            output = self._without_token(output)
        self._line.emit(output)

    async def ask(self, request: Request) -> Ruling:
        return await self._line.ask(self._without_token(request))

    def flush(self) -> None:
        if self._held:
            self._line.emit(self._held)

    def _safe_part(self, piece: str) -> str:
        text, token = (self._held + piece).replace(self._token, HIDDEN), self._token
        starts = range(max(0, len(text) - len(token)), len(text))
        cut = next((at for at in starts if token.startswith(text[at:])), len(text))
        self._held = text[cut:]
        return text[:cut]

    def _without_token(self, value: Shape) -> Shape:
        text = json.dumps(value.json_value())
        if self._token not in text:
            return value
        return value.model_validate(json.loads(text.replace(self._token, HIDDEN)))
