"""The connection to one MCP server. Importing it loads the SDK, so do that in a thread."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version

import anyio
import httpx2
from mcp import Client, MCPError, types
from mcp.client._transport import TransportStreams
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, RequestTimeoutError
from mcp.shared.message import SessionMessage

from greenroom.agents.process import Child, spawn
from greenroom.core import limits
from greenroom.core.errors import AgentFailed, GreenroomError
from greenroom.core.hosts import is_loopback
from greenroom.core.setups import McpServer
from greenroom.core.wire import Json

CONNECT_SECONDS, GOODBYE_SECONDS = 10, 1
SECRET_CHARS = 6
"""A shorter value, such as `1` or `true`, is a setting."""
NEXT_STEP = "Check its command or address on the Agents page, and press Test."

_GREENROOM = types.Implementation(name="greenroom", version=version("greenroom"))
_UNANSWERED = (ConnectionClosedError, RequestTimeoutError)


class Link:
    """The SDK's scopes must end in the task that began them, and cancel that task when the
    connection breaks. So each link has a task of its own."""

    def __init__(self, server: McpServer, folder: str, environment: Mapping[str, str]) -> None:
        self.name = server.name
        self.tools: list[types.Tool] = []
        self.failure: AgentFailed | None = None
        self._server, self._folder, self._environment = server, folder, environment
        self._client: Client | None = None
        self._child: Child | None = None
        self._http_status = 200
        self._settled, self._finished = asyncio.Event(), asyncio.Event()
        self._holding = asyncio.create_task(self._hold())

    async def started(self) -> None:
        """Afterwards it has its `tools`, or a `failure`."""
        await self._settled.wait()

    async def call(self, tool: str, arguments: Json) -> types.CallToolResult:
        if self.failure or not self._client:
            raise self.failure or self._failed("It is not connected.")
        try:
            return await self._client.call_tool(tool, arguments, limits.COMMAND_SECONDS.most)
        except Exception as error:
            hint = "The call may have taken effect." if isinstance(error, _UNANSWERED) else None
            raise self._failed(self._reason(error), hint) from None

    async def close(self) -> None:
        self._finished.set()
        try:
            await asyncio.wait([self._holding], timeout=GOODBYE_SECONDS if self._client else 0)
        finally:
            self._holding.cancel()
            await asyncio.wait([self._holding])

    async def _hold(self) -> None:
        try:
            async with (
                asyncio.timeout(limits.MCP_START_SECONDS.most) as starting,
                self._connected() as client,
            ):
                self.tools, self._client = await _listed(client), client
                starting.reschedule(None)
                self._settled.set()
                await self._finished.wait()
        except Exception as error:
            self.failure = self._failed(self._reason(error), NEXT_STEP)
        finally:
            self._settled.set()

    def _connected(self) -> Client:
        transport = self._over_stdio() if self._server.command else self._over_http()
        return Client(transport, client_info=_GREENROOM, cache=None, validate_tool_results=False)

    @asynccontextmanager
    async def _over_stdio(self) -> AsyncIterator[TransportStreams]:
        """The SDK's own transport would add to the environment, and write to the server's log."""
        environment = {**self._environment, **self._server.env}
        heard, incoming = anyio.create_memory_object_stream[SessionMessage | Exception]()
        outgoing, to_say = anyio.create_memory_object_stream[SessionMessage]()

        async def listen(child: Child) -> None:
            with heard, suppress(anyio.BrokenResourceError):
                async for message in child.messages():
                    with suppress(ValueError):
                        parsed = types.jsonrpc_message_adapter.validate_python(message)
                        await heard.send(SessionMessage(parsed))

        async def speak(child: Child) -> None:
            async for each in to_say:
                await child.send(
                    each.message.model_dump(mode="json", by_alias=True, exclude_unset=True)
                )

        with heard, incoming, outgoing, to_say:
            async with spawn(self._server.command, self._folder, environment) as self._child:
                async with anyio.create_task_group() as pumps:
                    pumps.start_soon(listen, self._child)
                    pumps.start_soon(speak, self._child)
                    yield incoming, outgoing
                    pumps.cancel_scope.cancel()
                await self._child.finish()

    @asynccontextmanager
    async def _over_http(self) -> AsyncIterator[TransportStreams]:
        async def note(response: httpx2.Response) -> None:
            if response.request.method == "POST":
                self._http_status = response.status_code

        if not (url := self._server.url).lower().startswith(("http://", "https://")):
            raise AgentFailed("no_address", "It needs a command, or an http(s):// address.")
        http = await asyncio.to_thread(
            httpx2.AsyncClient,
            headers=self._server.headers,
            timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
            # A system proxy cannot reach this machine's ports.
            trust_env=not is_loopback(httpx2.URL(url).host),
            event_hooks={"response": [note]},
        )
        transport = streamable_http_client(
            url,
            http_client=http,
            max_sse_event_size=limits.AGENT_LINE_BYTES.most,
            keep_open_on_network_error=True,
        )
        async with http, transport as streams:
            yield streams

    def _reason(self, error: BaseException) -> str:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        last_words = self._child.complaints.strip() if self._child else ""
        match error:
            case GreenroomError():
                return error.message
            case RequestTimeoutError():
                return f"It did not answer. {limits.COMMAND_SECONDS}"
            case TimeoutError():
                return f"It did not start. {limits.MCP_START_SECONDS} {last_words}"
            case ConnectionClosedError() if self._child:
                return f"Its program ended. {last_words}"
            case ConnectionClosedError() | httpx2.HTTPError():
                return "It could not be reached."
            case MCPError() if self._http_status in (401, 403):
                return f"It refused its headers, with HTTP {self._http_status}."
            case MCPError() if self._http_status >= 400:
                return f"It answered HTTP {self._http_status}: {error.message}"
            case MCPError():
                return error.message
        return f"Talking to it raised {type(error).__name__}. {last_words}"

    def _failed(self, reason: str, hint: str | None = None) -> AgentFailed:
        for value in (*self._server.env.values(), *self._server.headers.values()):
            for secret in value.split():
                reason = reason.replace(secret, "…") if len(secret) > SECRET_CHARS else reason
        message = f"The MCP server {self.name} failed. {reason.strip().rstrip('.')}."
        return AgentFailed("mcp_failed", message, hint)


async def _listed(client: Client) -> list[types.Tool]:
    tools: dict[str, types.Tool] = {}
    cursors: list[str | None] = [None]
    while client.server_capabilities.tools and len(tools) <= limits.MCP_TOOLS.most:
        page = await client.list_tools(cursor=cursors[-1])
        tools |= {tool.name: tool for tool in page.tools}
        if not page.next_cursor or page.next_cursor in cursors:
            break
        cursors.append(page.next_cursor)
    return list(tools.values())
