"""One call of a tool that reaches beyond the room: its step, and its request for approval."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from greenroom.agents.line import Line
from greenroom.agents.tools import parse_arguments
from greenroom.core.approvals import Request
from greenroom.core.errors import Forbidden
from greenroom.core.records import Attachment
from greenroom.core.steps import Step, StepKind
from greenroom.models.llm import ToolSpec

Attach = Callable[[str, str, bytes], Awaitable[None]]
"""Adds a file to the reply, given its name, its media type and its bytes."""


@dataclass
class Act:
    step: Step
    line: Line[Attachment]
    attach: Attach
    page_chars: int

    def show(self, **changes: object) -> None:
        self.step = Step.model_validate(dict(self.step) | changes)
        self.line.emit(self.step)

    def fail(self, result: str) -> str:
        self.step = self.step.model_copy(update={"status": "failed"})
        return result

    async def approved(self, request: Request) -> None:
        """Returns only if it was allowed."""
        ruling = await self.line.ask(request)
        if not ruling.allowed:
            advice = ruling.note or "Do not try it another way: say what you wanted to do."
            raise Forbidden("denied", "This was denied, and nothing was done.", advice)


@dataclass(frozen=True)
class WorkTool:
    spec: ToolSpec
    kind: StepKind
    run: Callable[[Act, str], Awaitable[str]]
    """Takes the arguments as the model wrote them."""


def work_tool(
    params: type[BaseModel], kind: StepKind, run: Callable[[Act, Any], Awaitable[str]]
) -> WorkTool:
    """The class gives the tool its name, its description and its parameters."""
    schema = params.model_json_schema()
    description = " ".join(schema.pop("description").split())
    spec = ToolSpec(params.__name__, description, schema)
    return WorkTool(spec, kind, lambda act, text: run(act, parse_arguments(params, text)))
