"""Starts another program, talks to it, and leaves nothing of it behind."""

import asyncio
import json
import os
import shutil
import signal
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress

from greenroom.core import limits
from greenroom.core.errors import AgentFailed
from greenroom.core.wire import Json


class Child:
    def __init__(self, name: str, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout and process.stderr
        self.name, self.process = name, process
        self.stdin, self.stdout = process.stdin, process.stdout
        self.complaints = ""
        """The end of what it has written to stderr, and of lines that were not JSON."""
        self._draining = asyncio.create_task(self._drain(process.stderr))

    async def send(self, message: object) -> None:
        """One line of JSON. That the program has ended shows when its output is read."""
        with suppress(ConnectionError):
            self.stdin.write(json.dumps(message).encode() + b"\n")
            await self.stdin.drain()

    async def messages(self) -> AsyncIterator[Json]:
        """Each line that is a JSON object, until its output ends."""
        async for line in self.stdout:
            with suppress(ValueError):
                if isinstance(message := json.loads(line), dict):
                    yield message

    async def finish(self) -> int | None:
        """Close its input and give it a moment to end by itself. Gives its status, if it did."""
        self.stdin.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.process.wait(), 2)
        return self.process.returncode

    async def failure(self) -> AgentFailed:
        """For output that ended too soon: its status, its last words, and the next step."""
        status = await self.finish()
        message = f"{self.name} ended with status {status}. {self.complaints.strip()}"
        return AgentFailed("agent_crashed", message, "Ask again.")

    async def _drain(self, stderr: asyncio.StreamReader) -> None:
        while chunk := await stderr.read(2**16):
            self.complaints = (self.complaints + chunk.decode(errors="replace"))[-2000:]


@asynccontextmanager
async def spawn(
    command: Sequence[str], folder: str, environment: Mapping[str, str], *, install: str = ""
) -> AsyncIterator[Child]:
    """On leaving, it is ended with all that it started. `install` tells how to get it."""
    if (program := shutil.which(command[0], path=environment.get("PATH"))) is None:
        raise AgentFailed("no_program", f"`{command[0]}` is not installed.", install or None)
    process = await asyncio.create_subprocess_exec(
        program,
        *command[1:],
        cwd=folder or None,
        env=environment,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        limit=limits.AGENT_LINE_BYTES.most,
        start_new_session=True,
    )
    try:
        yield Child(command[0], process)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
