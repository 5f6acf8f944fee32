"""Bash. A command begins in the folder, and once approved is confined by nothing."""

import asyncio
import shutil
import sys
import time
from collections.abc import Mapping
from contextlib import suppress

from pydantic import BaseModel, Field

from greenroom.agents import requests
from greenroom.agents.process import Child, spawn
from greenroom.agents.workspace.act import Act
from greenroom.agents.workspace.folder import Folder
from greenroom.core import limits

SHELL = "PowerShell" if sys.platform == "win32" else "Bash"

PROGRESS_SECONDS, PROGRESS_BYTES = 1, 2_000


class Bash(BaseModel):
    """Run a shell command in your folder, and get its output. Each has a new shell with no
    input, and whatever it leaves running is ended."""

    command: str = Field(min_length=1, description=f"In the language of {SHELL}.")
    timeout_seconds: float = Field(120, gt=0, le=limits.COMMAND_SECONDS.most)


class _Output:
    """The beginning and the end, of however much there is."""

    def __init__(self) -> None:
        self._head, self._tail, self._size = bytearray(), bytearray(), 0
        self._half = limits.OUTPUT_CHARS.most // 2

    def add(self, chunk: bytes) -> None:
        room = self._half - len(self._head)
        self._head += chunk[:room]
        self._tail += chunk[room:]
        del self._tail[: -self._half]
        self._size += len(chunk)

    def latest(self) -> str:
        end = self._head[-PROGRESS_BYTES:] + self._tail[-PROGRESS_BYTES:]
        return end[-PROGRESS_BYTES:].decode(errors="replace")

    def __str__(self) -> str:
        gap = f"\n[The middle is left out. {limits.OUTPUT_CHARS}]\n" * (self._size > 2 * self._half)
        return (self._head + gap.encode() + self._tail).decode(errors="replace")


async def bash(folder: Folder, environment: Mapping[str, str], act: Act, params: Bash) -> str:
    request = requests.to_run(params.command, act.step.id)
    act.show(title=request.title, arguments=request.detail)
    await act.approved(request)
    output, status = _Output(), None
    command = _invocation(params.command, environment)
    async with spawn(command, str(folder.root), environment) as child:
        child.stdin.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(params.timeout_seconds):
                status = await _follow(child, output, act)
    said = f"{output}{child.complaints}".rstrip()
    if status == 0:
        return said or "[No output.]"
    late = f"Stopped after {params.timeout_seconds:g} seconds. Raise timeout_seconds for longer"
    return act.fail(f"[{late if status is None else f'Exit status {status}'}.]\n{said}".rstrip())


def _invocation(command: str, environment: Mapping[str, str]) -> list[str]:
    """Errors join the output, so that the two stay in order."""
    if sys.platform == "win32":
        script = (
            "[Console]::OutputEncoding = [Text.UTF8Encoding]::new(); $Error.Clear(); "
            f"& {{\n{command}\n}} 2>&1; "
            "exit $(if ($null -ne $LASTEXITCODE) { $LASTEXITCODE } else { [int]!!$Error.Count })"
        )
        shell = shutil.which("pwsh", path=environment.get("PATH")) or "powershell"
        return [shell, "-NoProfile", "-NonInteractive", "-Command", script]
    shell = shutil.which("bash", path=environment.get("PATH")) or "/bin/sh"
    return [shell, "-c", f"exec 2>&1; {command}"]


async def _follow(child: Child, output: _Output, act: Act) -> int:
    """Gives the exit status."""
    shown_at = time.monotonic()
    while not child.stdout.at_eof():
        with suppress(TimeoutError):
            async with asyncio.timeout(PROGRESS_SECONDS):
                output.add(await child.stdout.read(limits.AGENT_LINE_BYTES.most))
        if time.monotonic() >= shown_at + PROGRESS_SECONDS and output.latest() != act.step.result:
            shown_at = time.monotonic()
            act.show(result=output.latest())
    return await child.process.wait()
