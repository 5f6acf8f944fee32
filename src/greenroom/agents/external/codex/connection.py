"""JSON-RPC with Codex's app server, a line for each message."""

import asyncio
import itertools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from greenroom.agents.process import Child
from greenroom.core.wire import Json

_NO_SUCH_METHOD = -32601


class Refused(Exception):
    """Codex answered a call with an error."""


class Connection:
    def __init__(self, child: Child) -> None:
        self.child = child
        self.inbox: asyncio.Queue[Json | asyncio.Task[Any]] = asyncio.Queue()
        """Notifications and requests. A task in it has ended, and may hold a failure."""
        self._ids = itertools.count(1)
        self._calls: dict[int, asyncio.Future[Json]] = {}
        self._reading = asyncio.create_task(self._read())
        self._reading.add_done_callback(self.inbox.put_nowait)

    async def call(self, method: str, **params: object) -> Json:
        number = next(self._ids)
        reply = self._calls[number] = asyncio.get_running_loop().create_future()
        await self.child.send({"id": number, "method": method, "params": params})
        either: list[asyncio.Future[Any]] = [reply, self._reading]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not reply.done():
            self._reading.result()
        match reply.result():
            case {"result": dict(result)}:
                return result
            case {"error": {"message": str(message)}}:
                raise Refused(message)
        raise Refused(f"Its answer to {method} is neither a result nor an error.")

    async def answer(self, request_id: int | str, result: Json | None) -> None:
        """None says that Greenroom has no such method."""
        unknown = {"error": {"code": _NO_SUCH_METHOD, "message": "Not supported."}}
        await self.child.send(
            {"id": request_id} | (unknown if result is None else {"result": result})
        )

    async def _read(self) -> None:
        """It ends only by failing."""
        async for message in self.child.messages():
            match message:
                case {"method": str()}:
                    self.inbox.put_nowait(message)
                case {"id": int(number)} if number in self._calls:
                    self._calls.pop(number).set_result(message)
        raise await self.child.failure()


@asynccontextmanager
async def connected(child: Child) -> AsyncIterator[Connection]:
    connection = Connection(child)
    try:
        yield connection
    finally:
        connection._reading.cancel()
        await asyncio.gather(connection._reading, return_exceptions=True)
