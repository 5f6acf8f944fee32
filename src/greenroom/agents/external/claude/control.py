"""The side of Claude Code's protocol that gives the prompt and answers requests for permission."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from greenroom.agents.process import Child
from greenroom.core.wire import Json

Permit = Callable[[str, Json, str | None], Awaitable[Json | str]]
"""From a tool's name, its input and the call's id, to the input it may run with, or why not."""


class Control:
    """It owns the tasks that it begins. If one fails, the turn ends with that failure."""

    def __init__(self, child: Child) -> None:
        self._child = child
        self._tasks: list[asyncio.Task[None]] = []

    def hear(self, message: Json) -> None:
        """Each message whose type begins with `control_`."""
        raise NotImplementedError

    async def aclose(self) -> None:
        for task in self._tasks:
            task.cancel()
        for outcome in await asyncio.gather(*self._tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    def _begin(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.append(task := asyncio.create_task(work))
        task.add_done_callback(self._hang_up_on_failure)
        return task

    def _hang_up_on_failure(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and task.exception():
            self._child.hang_up()


class StdioControl(Control):
    def __init__(self, child: Child, prompt: str, permit: Permit) -> None:
        super().__init__(child)
        self._permit = permit
        self._open: dict[str, asyncio.Task[None]] = {}
        # Without `client_composed`, an `@path` or a `/command` in anyone's message would act.
        said = {"role": "user", "content": prompt}
        self._begin(child.send({"type": "user", "message": said, "client_composed": True}))

    def hear(self, message: Json) -> None:
        match message:
            case {"type": "control_request", "request_id": str(name), "request": request}:
                self._open[name] = self._begin(self._answer(name, request))
            case {"type": "control_cancel_request", "request_id": str(name)} if name in self._open:
                self._open.pop(name).cancel()

    async def _answer(self, name: str, request: Any) -> None:
        response: Json = {"subtype": "error", "error": "Greenroom does not take this request."}
        match request:
            case {"subtype": "can_use_tool", "tool_name": str(tool), "input": dict(given)}:
                answer = await self._permit(tool, given, request.get("tool_use_id"))
                allowed = {"behavior": "allow", "updatedInput": answer}
                denied = {"behavior": "deny", "message": answer}
                verdict = denied if isinstance(answer, str) else allowed
                response = {"subtype": "success", "response": verdict}
        response["request_id"] = name
        await self._child.send({"type": "control_response", "response": response})
