"""Follows Claude Code's tool calls as steps, and asks the room about them."""

import asyncio

from greenroom.agents.external.adapter import AdapterLine
from greenroom.agents.external.claude import tools
from greenroom.agents.external.claude.loose import objects, text_of
from greenroom.agents.external.claude.todos import TODO_TOOLS, Todos
from greenroom.agents.external.handing import is_room_tool
from greenroom.core.ids import new_id
from greenroom.core.steps import Step
from greenroom.core.wire import Json, storable

REFUSED = "This was not allowed."
UNANSWERED = "The questions were not answered."


class Calls:
    def __init__(self, folder: str, line: AdapterLine) -> None:
        self._folder, self._line = folder, line
        self._steps: dict[str, Step] = {}
        self._todos = Todos()
        self.has_room_tools = False

    def begin(self, call: str, tool: str, given: Json, is_own: bool) -> None:
        """A sub-agent's calls are shown too, but not its to-do list."""
        if tool in TODO_TOOLS:
            if is_own:
                self._todos.expect(call, tool, given)
        elif call not in self._steps:
            self._show(tools.step_of(self._folder, call, tool, given))

    def end(self, block: Json, details: object) -> None:
        call, failed = text_of(block, "tool_use_id"), bool(block.get("is_error"))
        if not failed and (plan := self._todos.settle(call, details)):
            self._line.emit(plan)
        # A sub-agent in the background is still at work, and `report` tells how it ends.
        if not (isinstance(details, dict) and details.get("isAsync")):
            parts = (
                text_of(part, "text") or f"({text_of(part, 'type')})"
                for part in objects(block.get("content"))
            )
            self._close(call, failed, text_of(block, "content") or "\n".join(parts))

    def report(self, call: str, status: str, summary: str) -> None:
        if (step := self._steps.get(call)) and step.kind == "think":
            self._close(call, status != "completed", summary)

    async def permit(self, tool: str, given: Json, call: str | None) -> Json | str:
        """The input to run it with, or why not."""
        if self.has_room_tools and is_room_tool(tool):
            return given
        step = tools.step_of(self._folder, call or new_id(), tool, given)
        request = await asyncio.to_thread(tools.request_for, self._folder, step, given)
        if call:
            self._show(step.model_copy(update={"diffs": request.diffs}))
        ruling = await self._line.ask(request)
        if not ruling.allowed:
            return f"{UNANSWERED if request.questions else REFUSED} {ruling.note}".strip()
        if request.questions:
            asked = zip(request.questions, ruling.answers, strict=False)
            return given | {"answers": {each.text: ", ".join(chosen) for each, chosen in asked}}
        return given

    def _close(self, call: str, failed: bool, result: str) -> None:
        if (step := self._steps.get(call)) and step.status == "running":
            result = result.removeprefix("<tool_use_error>").removesuffix("</tool_use_error>")
            # The diff says it all, and the tool's own words are meant for the model.
            result = "" if step.diffs and not failed else storable(result)
            status = "failed" if failed else "done"
            self._show(step.model_copy(update={"status": status, "result": result}))

    def _show(self, step: Step) -> None:
        self._steps[step.id] = step
        self._line.emit(step)
