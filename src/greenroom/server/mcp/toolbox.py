"""The tools that one caller has."""

from functools import cache

from greenroom.app import App
from greenroom.core.errors import Forbidden, Invalid
from greenroom.core.wire import Json
from greenroom.server.mcp.callers import Caller
from greenroom.server.mcp.room_tools import OUTSIDERS_TOOLS, ROOM_TOOLS, TURN_TOOLS
from greenroom.server.mcp.stage_tools import STAGE_TOOLS, operation_tools
from greenroom.server.mcp.tool import Call, Tool, read_only
from greenroom.studio.registry import Verticals


class Toolbox:
    def __init__(self, app: App, caller: Caller) -> None:
        self._app, self._caller = app, caller
        self._known = _tools(app.studio.verticals, caller.agent is not None, caller.read_only)

    def offered(self) -> list[Tool]:
        return [tool for tool in self._known.values() if self._refusal(tool) is None]

    def schema_of(self, tool: Tool) -> Json:
        """An agent in its turn has one room, and so need not be asked for it."""
        if not self._caller.agent:
            return tool.schema
        kept = {name: each for name, each in tool.schema["properties"].items() if name != "roomId"}
        return tool.schema | {"properties": kept}

    async def use(self, name: str, arguments: Json, client: str) -> object:
        if (tool := self._known.get(name)) is None:
            hint = f"Use one of: {', '.join(each.name for each in self.offered())}."
            raise Invalid("unknown_tool", f"There is no tool “{name[:50]}”.", hint)
        if refusal := self._refusal(tool):
            raise refusal
        tool.check(arguments)
        return await tool.run(Call(self._app, self._caller.called(client), arguments))

    def _refusal(self, tool: Tool) -> Forbidden | None:
        if not self._caller.may(tool.needs):
            return Forbidden("forbidden", f"You may not {tool.needs.value}.", "Ask the owner.")
        if self._caller.read_only and not tool.reads:
            return read_only("Describe what you would do.")
        return None


@cache
def _tools(verticals: Verticals, in_turn: bool, looking: bool) -> dict[str, Tool]:
    talking = TURN_TOOLS if in_turn else OUTSIDERS_TOOLS
    tools = {tool.name: tool for tool in (*ROOM_TOOLS, *talking, *STAGE_TOOLS)}
    for vertical in verticals:
        for tool in operation_tools(vertical, looking=looking):
            tools.setdefault(tool.name, tool)  # One whose name is taken has `studio_invoke`.
    return tools
