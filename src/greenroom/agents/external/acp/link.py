"""A running program: calls to it, and what their failures mean to a person."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version
from typing import TypeVar

from acp import PROTOCOL_VERSION, RequestError
from acp.connection import Connection, MethodHandler
from acp.schema import AgentCapabilities, InitializeResponse, SessionCapabilities
from pydantic import BaseModel, ValidationError

from greenroom.agents.external.acp.launch import Launch
from greenroom.agents.process import Child
from greenroom.core.errors import AgentFailed, first_complaint
from greenroom.core.phrase import clip
from greenroom.core.wire import Json

AUTH_REQUIRED = RequestError.auth_required().code
COMPLAINT_CHARS = 1000
UPDATE = "Update the program, and see that the command starts it in its ACP mode."

_GREETING = {
    "protocolVersion": PROTOCOL_VERSION,
    "clientInfo": {"name": "greenroom", "title": "Greenroom", "version": version("greenroom")},
    # No files and no terminals: the program uses its own tools, under its own rules.
    # Without `notices`, its warnings would come as part of its reply.
    "clientCapabilities": {"elicitation": {"form": {}}, "session": {"notices": {}}},
}

Shape = TypeVar("Shape", bound=BaseModel)


class Link:
    def __init__(self, child: Child, handler: MethodHandler) -> None:
        self.child, self._pipe = child, _Pipe(child)
        self.connection = Connection(handler, self._pipe)
        self.can, self.version = AgentCapabilities(), ""

    @property
    def sessions_can(self) -> SessionCapabilities:
        return self.can.session_capabilities or SessionCapabilities()

    async def greet(self) -> None:
        greeting = await self.call("initialize", _GREETING, InitializeResponse)
        if (spoken := greeting.protocol_version) != PROTOCOL_VERSION:
            message = f"It speaks version {spoken} of ACP, and Greenroom {PROTOCOL_VERSION}."
            raise AgentFailed("agent_garbled", message, UPDATE)
        self.can = greeting.agent_capabilities or self.can
        self.version = greeting.agent_info.version if greeting.agent_info else ""

    async def call(self, method: str, params: Json, shape: type[Shape]) -> Shape:
        """The program's refusal is a `RequestError`, which a caller may know better words for."""
        try:
            return shape.model_validate(await self.connection.send_request(method, params) or {})
        except ConnectionError:
            raise self._pipe.failure or await self.child.failure() from None
        except ValidationError as error:
            message = f"Its answer to {method} is not ACP. {first_complaint(error.errors())}"
            raise AgentFailed("agent_garbled", message, UPDATE) from None

    async def notify(self, method: str, params: Json) -> None:
        with suppress(ConnectionError):
            await self.connection.send_notification(method, params)

    def complaint(self, error: RequestError) -> str:
        """The message is often only "Internal error", with the reason in the data."""
        data = error.data if isinstance(error.data, dict) else {"details": error.data}
        text, reason = str(error), data.get("details") or data.get("message")
        if isinstance(reason, str) and reason not in text:
            text = f"{text}: {reason}"
        text = self.child.redacted(text).removeprefix("Internal error: ").rstrip(". ")
        return clip(text, COMPLAINT_CHARS) + "."


@asynccontextmanager
async def linked(launch: Launch, handler: MethodHandler, sign_in: str) -> AsyncIterator[Link]:
    async with launch.start() as child:
        link = Link(child, handler)
        try:
            async with link.connection:
                await link.greet()
                yield link
        except RequestError as error:
            if error.code == AUTH_REQUIRED:
                hint = f"{sign_in}, on the machine that runs it, then ask again."
                raise AgentFailed("not_signed_in", "It is not signed in.", hint) from None
            hint = "Ask again, or try the program in its own terminal."
            raise AgentFailed("agent_failed", link.complaint(error), hint) from None
        await child.finish()  # It may still be saving the conversation.


class _Pipe:
    """The SDK's transport, over a child that passes over whatever is not JSON."""

    def __init__(self, child: Child) -> None:
        self._child, self._messages = child, child.messages()
        self.failure: AgentFailed | None = None

    async def send(self, message: Json) -> None:
        await self._child.send(message)

    async def receive(self) -> Json | None:
        try:
            while (message := await anext(self._messages, None)) is not None:
                # A JSON log line may well have an `id` or a `method`.
                if "jsonrpc" in message:
                    return message
        except AgentFailed as failure:
            self.failure = failure
        return None

    async def close(self) -> None:
        """The child is ended by whoever started it."""
