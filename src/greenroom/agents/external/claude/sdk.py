"""Lets the Agent SDK open the session and take its requests, on a process that Greenroom starts.

The SDK's own transport would pass the server's whole environment, and end only the one process.
"""

import asyncio
import json
import sys
from collections.abc import AsyncIterator
from pathlib import Path

import claude_agent_sdk as sdk

from greenroom.agents.external.claude.control import Control, Permit
from greenroom.agents.process import Child
from greenroom.core.errors import AgentFailed
from greenroom.core.wire import Json


def bundled_program() -> str:
    """The SDK's wheels hold one for most systems."""
    name = "claude.exe" if sys.platform == "win32" else "claude"
    path = Path(sdk.__file__).with_name("_bundled") / name
    return str(path) if path.is_file() else "claude"


class SdkControl(Control):
    def __init__(self, child: Child, prompt: str, permit: Permit) -> None:
        super().__init__(child)
        self._permit, self._transport = permit, _Transport(child)
        self._begin(self._converse(prompt))

    def hear(self, message: Json) -> None:
        self._transport.incoming.put_nowait(message)

    async def _converse(self, prompt: str) -> None:
        options = sdk.ClaudeAgentOptions(can_use_tool=self._can_use, verbatim_prompts=True)
        try:
            async with sdk.ClaudeSDKClient(options, self._transport) as client:
                await client.query(prompt)
                await asyncio.Future()
        except Exception as error:  # It raises plain ones.
            message = f"The Claude Agent SDK failed: {self._child.redacted(str(error))}"
            hint = "Ask again. If it happens again, update the SDK."
            raise AgentFailed("agent_failed", message, hint) from None

    async def _can_use(
        self, tool: str, given: Json, context: sdk.ToolPermissionContext
    ) -> sdk.PermissionResult:
        answer = await self._permit(tool, given, context.tool_use_id)
        if isinstance(answer, str):
            return sdk.PermissionResultDeny(message=answer)
        return sdk.PermissionResultAllow(updated_input=answer)


class _Transport(sdk.Transport):
    """The process is already running, and outlives it."""

    def __init__(self, child: Child) -> None:
        self._child = child
        self.incoming: asyncio.Queue[Json] = asyncio.Queue()

    async def connect(self) -> None:
        pass

    async def write(self, data: str) -> None:
        await self._child.send(json.loads(data))

    async def read_messages(self) -> AsyncIterator[Json]:
        while True:
            yield await self.incoming.get()

    def is_ready(self) -> bool:
        return not self._child.stdin.is_closing()

    async def end_input(self) -> None:
        self._child.stdin.close()

    async def close(self) -> None:
        pass
