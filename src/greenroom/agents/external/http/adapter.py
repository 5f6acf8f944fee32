"""One POST for each turn, answered by a JSON object or by a stream of them, one to a line."""

import asyncio
import base64
import json
from collections.abc import AsyncGenerator
from contextlib import aclosing

import httpx2
from pydantic import BaseModel, ConfigDict, JsonValue, ValidationError

from greenroom.agents.external.adapter import Adapter, AdapterLine, Began, Checkup, Task
from greenroom.agents.external.http import failures, media
from greenroom.agents.external.http.remote import CONNECT_SECONDS, Remote
from greenroom.core import limits
from greenroom.core.errors import AgentFailed
from greenroom.core.setups import AgentSetup

HEADERS = {"Content-Type": "application/json", "Accept": "application/x-ndjson, application/json"}


class Piece(BaseModel):
    """A whole reply, or one line of a stream."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: JsonValue = None
    content: JsonValue = None
    message: JsonValue = None
    response: JsonValue = None
    session_id: str | None = None
    media_urls: list[str] | None = None
    error: JsonValue = None

    @property
    def words(self) -> str:
        given = self.text, self.content, self.message, self.response
        return next((each for each in given if each and isinstance(each, str)), "")


class HttpAdapter(Adapter):
    def __init__(self, setup: AgentSetup) -> None:
        self._remote = Remote(setup)

    async def run(self, task: Task, line: AdapterLine) -> None:
        async with self._remote.client:
            try:
                addresses = await self._post(task, line)
            except httpx2.RequestError as error:
                raise failures.unreachable(error) from None
            limits.MESSAGE_FILES.check(len(addresses))
            for address in addresses:
                await media.deliver(self._remote, line, address)

    async def check(self) -> Checkup:
        async with self._remote.client as client:
            try:
                response = await client.options(self._remote.url, timeout=CONNECT_SECONDS)
            except httpx2.RequestError as error:
                raise failures.unreachable(error) from None
        if response.status_code in (401, 403, 502, 503, 504):
            raise failures.refused(response, self._remote.headers)
        return Checkup(detail="Its server answers. Only a message can show that it replies.")

    async def _post(self, task: Task, line: AdapterLine) -> list[str]:
        """Gives the addresses of the files that come back."""
        remote, addresses, answered = self._remote, list[str](), False
        body = await asyncio.to_thread(_body, task) if task.files else _body(task)
        async with (
            remote.client.stream("POST", remote.url, content=body, headers=HEADERS) as response,
            aclosing(_pieces(response)) as pieces,
        ):
            if not response.is_success:
                await response.aread()
                raise failures.refused(response, remote.headers)
            async for piece in pieces:
                if piece.error:
                    reason = failures.reason_in(piece.error) or piece.words
                    message = failures.quoting("It failed.", reason, remote.headers)
                    raise AgentFailed("agent_failed", message, failures.CHECK_LOG)
                if piece.session_id:
                    line.emit(Began(resume_id=piece.session_id))
                line.emit(piece.words)
                answered |= bool(piece.words)
                addresses += piece.media_urls or []
        if not (answered or addresses):
            raise failures.garbled("Its reply has no `text`, `message`, `response` or `content`.")
        return list(dict.fromkeys(addresses))


def _body(task: Task) -> bytes:
    files = [
        {"name": f.name, "media_type": f.media_type, "data": base64.b64encode(f.data).decode()}
        for f in task.files
    ]
    session_id = task.resume_id or task.id
    body = {"message": task.prompt, "session_id": session_id, "media_path": None, "files": files}
    return json.dumps(body).encode()


async def _pieces(response: httpx2.Response) -> AsyncGenerator[Piece, None]:
    """Whatever its Content-Type, a body is a stream if its first line is a whole object."""
    async with aclosing(_lines(response)) as lines:
        streaming = False
        async for text in lines:
            piece = _parsed(text)
            if piece is None and not streaming:
                piece = _parsed(b"\n".join([text, *[each async for each in lines]]))
            if piece is None:
                raise failures.garbled("Its reply is not a JSON object, or lines of them.")
            streaming = True
            yield piece


async def _lines(response: httpx2.Response) -> AsyncGenerator[bytes, None]:
    """Not `aiter_lines`, which also breaks at U+2028, as JSON may hold it."""
    held = bytearray()
    async for chunk in response.aiter_bytes():
        held += chunk
        if b"\n" in chunk:
            *whole, held = held.split(b"\n")
            for text in filter(bytearray.strip, whole):
                yield bytes(text)
    if held.strip():
        yield bytes(held)


def _parsed(text: bytes) -> Piece | None:
    try:
        return Piece.model_validate_json(text.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError:
        return None
