"""The processes that read files. A parser may crash or hang, and PDFium is not thread-safe."""

import asyncio
import json
import logging
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress
from typing import Any

from greenroom.core import limits
from greenroom.sources.refusals import refusal

log = logging.getLogger(__name__)

AT_ONCE = min(max(os.cpu_count() or 1, 2), 4)
LINGER_SECONDS = 20
"""A build that follows an upload finds them warm, and an idle server holds none."""


class Workers:
    def __init__(self, at_once: int = AT_ONCE) -> None:
        self._turns = asyncio.Semaphore(at_once)
        self._idle: dict[Process, asyncio.Task[None]] = {}
        self._retiring: set[asyncio.Task[None]] = set()

    async def ask(self, name: str, task: str, *arguments: object) -> Any:
        """The result of a task of `readers.worker`, or the refusal of the file called `name`."""
        async with self._turns:
            worker = await self._hire()
            try:
                async with asyncio.timeout(limits.READER_SECONDS.most):
                    reply = await _exchange(worker, json.dumps([task, *arguments], default=str))
            except BaseException as error:
                await _end(worker)
                if isinstance(error, TimeoutError | ConnectionError | asyncio.IncompleteReadError):
                    slow = isinstance(error, TimeoutError)
                    raise refusal(name, "slow" if slow else "damaged") from None
                raise
            self._rest(worker)
        if "refused" in reply:
            log.debug("Reading %s failed: %s", name, reply["cause"])
            raise refusal(name, reply["refused"])
        return reply["result"]

    async def close(self) -> None:
        for timer in self._idle.values():
            timer.cancel()
        idle, self._idle = self._idle, {}
        await asyncio.gather(*map(_end, idle), *self._retiring, return_exceptions=True)

    async def _hire(self) -> Process:
        while self._idle:
            worker, timer = self._idle.popitem()
            timer.cancel()
            if worker.returncode is None:
                return worker
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "greenroom.sources.readers.worker"),
            str(limits.READER_BYTES.most),
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
        )

    def _rest(self, worker: Process) -> None:
        async def retire() -> None:
            await asyncio.sleep(LINGER_SECONDS)
            del self._idle[worker]
            await _end(worker)

        timer = self._idle[worker] = asyncio.create_task(retire())
        self._retiring.add(timer)
        timer.add_done_callback(self._retiring.discard)


async def _exchange(worker: Process, order: str) -> Any:
    assert worker.stdin and worker.stdout
    worker.stdin.write(order.encode() + b"\n")
    length = int.from_bytes(await worker.stdout.readexactly(8))
    return json.loads(await worker.stdout.readexactly(length))


async def _end(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
    await worker.communicate(b"")
