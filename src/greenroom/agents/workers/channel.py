"""Messages that arrive once and in order, however often the connection under them is replaced.

A message is cut into numbered pieces, and each is kept until the other end has counted it. On a
new connection both ends say how far they have counted, and the rest is sent again.
Order holds within a lane. Lanes take turns, so a large file delays nobody else.
"""

import asyncio
import struct
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Protocol

from greenroom.core import limits

PIECE_BYTES = 2**16
WINDOW = 16
"""Pieces that may be under way."""

_HEAD = struct.Struct("!QQQ?")
"""Pieces received, then the fields of a `_Piece`."""


class Socket(Protocol):
    """Both raise `ConnectionError` once it has dropped."""

    async def send(self, data: bytes) -> None: ...

    async def receive(self) -> bytes: ...


class Goodbye(ConnectionError):
    """The other end has shut down, so nothing under way will be taken up again."""


class _Piece(NamedTuple):
    number: int = 0
    """Without one it is a heartbeat, or with `last` unset, only an acknowledgement."""
    lane: int = 0
    last: bool = False
    data: bytes | memoryview = b""


class Channel:
    def __init__(self, deliver: Callable[[int, bytes], None]) -> None:
        self._deliver = deliver
        self._unsent: dict[int, deque[memoryview]] = {}
        self._kept: deque[_Piece] = deque()
        self._arriving: dict[int, bytearray] = {}
        self._numbered = self._received = 0
        self._owes_ack = self._owes_beat = False
        self._stirred = asyncio.Event()
        self.heard = 0
        """Rises with everything that comes from the other end."""

    def send(self, lane: int, message: bytes) -> None:
        limits.WORKER_FRAME_BYTES.check(len(message))
        self._unsent.setdefault(lane, deque()).append(memoryview(message))
        self._stirred.set()

    def beat(self) -> None:
        """The other end answers at once."""
        self._owes_beat = True
        self._stirred.set()

    def is_moving(self, lane: int) -> bool:
        return lane in self._unsent or lane in self._arriving

    async def carry(self, socket: Socket) -> None:
        """Ends only by raising: `ConnectionError` if the socket drops or falls silent."""
        with suppress(ConnectionError):  # Reading tells why.
            await socket.send(self._packed(_Piece()))
        self._take(await receive(socket))
        writing = asyncio.create_task(self._write(socket))
        try:
            while True:
                self._take(await receive(socket))
        finally:
            writing.cancel()

    def _take(self, data: bytes) -> None:
        if len(data) < _HEAD.size:
            raise ValueError("a piece is cut short")
        counted, number, lane, last = _HEAD.unpack_from(data)
        self.heard += 1
        while self._kept and self._kept[0].number <= counted:
            self._kept.popleft()
        self._owes_ack |= bool(number or last)
        self._stirred.set()
        if not number:
            return
        if number != self._received + 1:
            raise ValueError("a piece is out of turn")
        self._received = number
        message = self._arriving.setdefault(lane, bytearray())
        message += data[_HEAD.size :]
        limits.WORKER_FRAME_BYTES.check(len(message))
        if last:
            self._deliver(lane, bytes(self._arriving.pop(lane)))

    async def _write(self, socket: Socket) -> None:
        sent = 0
        with suppress(ConnectionError):
            while True:
                if piece := self._next(sent):
                    sent, self._owes_ack = piece.number or sent, False
                    await socket.send(self._packed(piece))
                    continue
                self._stirred.clear()
                try:
                    async with asyncio.timeout(limits.WORKER_SILENCE_SECONDS.most / 3):
                        await self._stirred.wait()
                except TimeoutError:
                    self.beat()

    def _packed(self, piece: _Piece) -> bytes:
        return _HEAD.pack(self._received, piece.number, piece.lane, piece.last) + piece.data

    def _next(self, sent: int) -> _Piece | None:
        if again := next((piece for piece in self._kept if piece.number > sent), None):
            return again
        if self._unsent and len(self._kept) < WINDOW:
            self._kept.append(self._cut())
            return self._kept[-1]
        if self._owes_beat or self._owes_ack:
            beating, self._owes_beat = self._owes_beat, False
            return _Piece(last=beating)
        return None

    def _cut(self) -> _Piece:
        lane = next(iter(self._unsent))
        messages = self._unsent.pop(lane)
        message = messages.popleft()
        if rest := message[PIECE_BYTES:]:
            messages.appendleft(rest)
        if messages:
            self._unsent[lane] = messages
        self._numbered += 1
        return _Piece(self._numbered, lane, not rest, message[:PIECE_BYTES])


async def receive(socket: Socket) -> bytes:
    try:
        async with asyncio.timeout(limits.WORKER_SILENCE_SECONDS.most):
            return await socket.receive()
    except TimeoutError:
        raise ConnectionError("its heartbeat stopped") from None
