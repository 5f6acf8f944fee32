"""Takes a turn by leaving TASK.md in the agent's workspace, and reading SUBMISSION.md."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager

from greenroom.agents.external.adapter import (
    Adapter,
    AdapterLine,
    Began,
    Checkup,
    Surroundings,
    Task,
)
from greenroom.agents.external.exchange import exchange
from greenroom.agents.external.openclaw import INSTALL, installation
from greenroom.agents.external.openclaw.outcome import Outcome
from greenroom.agents.external.openclaw.registry import Registry
from greenroom.agents.external.openclaw.workspace import DONE, SUBMISSION, TASK, Workspace
from greenroom.agents.process import Child, spawn
from greenroom.core import limits
from greenroom.core.errors import AgentFailed
from greenroom.core.setups import AgentSetup

MESSAGE = (
    f"Do the task in {TASK} in your workspace. Write only your reply to {SUBMISSION} there, and "
    f"then create an empty file named {DONE}."
)
DEPLOY = "Run `greenroom openclaw` with your universe.yaml, or check --openclaw-dir."
UNREACHABLE, OLD_VERSION = "agent_unreachable", "no_session_keys"

HEALTH_MS = 3000
RETRY_SECONDS = 0.5
LOOK_SECONDS = 2
"""For a program that has submitted and is slow to exit. Its exit is noticed at once."""
LATE_SECONDS = 5
"""From its launch, for a program that exits before the agent has written."""

_REFUSED = re.compile("ECONNREFUSED|Gateway not reachable")
_NO_SESSION_KEYS = re.compile(
    "(unknown|recognize) option .--session-key|arguments: .*--session-key"
)
_NO_CREDENTIALS = re.compile("requires credentials|No API key|unauthorized", re.IGNORECASE)


class OpenClaw(Adapter):
    def __init__(self, setup: AgentSetup, surroundings: Surroundings) -> None:
        self._setup, self._agent = setup, installation.agent_of(setup)
        self._environment = installation.environment(surroundings)
        registry = Registry(installation.state_dir(self._environment.get(installation.STATE_DIR)))
        self._workspace = Workspace(folder := registry.workspace(self._agent))
        if not folder.is_dir():
            raise AgentFailed("no_folder", f"OpenClaw has no workspace {folder}.", DEPLOY)

    async def run(self, task: Task, line: AdapterLine) -> None:
        installation.refuse_plan(self._setup)
        key: str | None = task.resume_id or installation.session_key(self._setup, task.id)
        async with exchange(str(self._workspace.folder), task.files) as tray:
            prompt = f"{task.prompt}\n\n{tray.note}".strip()
            async with self._workspace.assigned(prompt, lambda: line.emit("")):
                try:
                    reply = await self._turn(key)
                except AgentFailed as failure:
                    # Only these two show that the turn never began.
                    if failure.code == OLD_VERSION:
                        key = None
                    elif failure.code == UNREACHABLE:
                        await asyncio.sleep(RETRY_SECONDS)
                    else:
                        raise
                    reply = await self._turn(key)
            if key:
                line.emit(Began(resume_id=key))
            for output in (reply, *await tray.collect()):
                line.emit(output)

    async def check(self) -> Checkup:
        async with self._start(["health", "--json", "--timeout", str(HEALTH_MS)]) as child:
            outcome = Outcome.of(await _printed(child))
            if await child.finish() != 0:
                raise await self._failure(child, outcome)
        return Checkup(
            detail=f"Its gateway answers, and its workspace is {self._workspace.folder}."
        )

    async def _turn(self, key: str | None) -> str:
        workspace, clock = self._workspace, asyncio.get_running_loop().time
        arguments = ["agent", "--agent", self._agent, "--message", MESSAGE, "--json"]
        arguments += ["--model", self._setup.model] if self._setup.model else []
        arguments += ["--session-key", key] if key else []
        too_late = clock() + LATE_SECONDS
        async with self._start(arguments) as child:
            outcome = Outcome.of(await self._until_done(child))
            if not workspace.submitted and (await child.finish() != 0 or outcome.error):
                raise await self._failure(child, outcome)
            while not (workspace.submitted or outcome.finished) and clock() < too_late:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        # An agent that has finished may have forgotten the marker, or just answered in words.
        complete = workspace.submitted or outcome.finished
        if reply := complete and (workspace.submission() or outcome.text):
            return reply
        hint = "It may have acted even so. Look at its workspace, then ask again."
        raise AgentFailed("agent_failed", f"It left no reply in {SUBMISSION}.", hint)

    async def _until_done(self, child: Child) -> bytes:
        printing = asyncio.create_task(_printed(child))
        try:
            submitted = False
            while not printing.done() and not submitted:
                submitted = self._workspace.submitted
                await asyncio.wait([printing], timeout=LOOK_SECONDS)
            return printing.result() if printing.done() else b""
        finally:
            printing.cancel()

    def _start(self, arguments: Sequence[str]) -> AbstractAsyncContextManager[Child]:
        command = [*(self._setup.command or ["openclaw"]), *arguments]
        return spawn(command, str(self._workspace.folder), self._environment, install=INSTALL)

    async def _failure(self, child: Child, outcome: Outcome) -> AgentFailed:
        crash = await child.failure()
        reported = child.redacted(outcome.error.message).partition("\n")[0] if outcome.error else ""
        said = reported or child.complaints
        if outcome.run_id is None and not self._workspace.touched:
            if _NO_SESSION_KEYS.search(said):
                return AgentFailed(OLD_VERSION, said, "Update OpenClaw.")
            if _REFUSED.search(said) and "gateway" in said.lower():
                hint = "Start it with `openclaw gateway run`, then ask again."
                return AgentFailed(UNREACHABLE, "OpenClaw's gateway is not running.", hint)
        if "Unknown agent id" in said:
            return AgentFailed("agent_failed", f"OpenClaw has no agent “{self._agent}”.", DEPLOY)
        if _NO_CREDENTIALS.search(said):
            return AgentFailed("not_signed_in", said, "Run `openclaw onboard`, then ask again.")
        hint = "It may have done part of the work. See `openclaw gateway status`, then ask again."
        return AgentFailed("agent_failed", reported, hint) if reported else crash


async def _printed(child: Child) -> bytes:
    """The end of it, which is where the outcome is."""
    child.stdin.close()
    printed = bytearray()
    while chunk := await child.stdout.read(2**16):
        printed += chunk
        del printed[: -limits.AGENT_LINE_BYTES.most]
    return bytes(printed)
