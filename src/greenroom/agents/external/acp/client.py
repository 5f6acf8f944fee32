"""Answers what the program sends during a turn."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from acp import RequestError
from acp.schema import RequestPermissionRequest, SessionNotification
from pydantic import ValidationError

from greenroom.agents.external.acp.cursor import Cursor
from greenroom.agents.external.acp.presets import Preset
from greenroom.agents.external.acp.reply import Reply
from greenroom.agents.external.forms import Form
from greenroom.agents.external.handing import is_room_tool
from greenroom.core.approvals import Request, Ruling
from greenroom.core.wire import Json

_CANCELLED = {"outcome": {"outcome": "cancelled"}}
_WITHDRAWN = Ruling(decision="deny")


class Client:
    def __init__(self, reply: Reply, preset: Preset, *, has_room_tools: bool = False) -> None:
        self._reply, self._preset, self._has_room_tools = reply, preset, has_room_tools
        self._waiting: set[asyncio.Task[Ruling]] = set()
        self._withdrawn = False
        self.denials: list[tuple[Request, Ruling]] = []
        """ACP has no place for a denial's note, so the turn passes it on afterwards."""
        cursor = Cursor(reply, self._ask)
        self.methods: dict[str, Callable[[Json], Awaitable[Json | None]]] = {
            "session/update": self._update,
            "session/request_permission": self._permit,
            "elicitation/create": self._elicit,
            "cursor/ask_question": cursor.ask_question,
            "cursor/create_plan": cursor.create_plan,
            "cursor/update_todos": cursor.update_todos,
        }

    def withdraw(self) -> None:
        """The protocol wants every open request answered once the turn is cancelled."""
        self._withdrawn = True
        for asking in self._waiting:
            asking.cancel()

    async def _update(self, params: Json) -> None:
        self._reply.line.emit("")
        with suppress(ValidationError):
            self._reply.take(SessionNotification.model_validate(params))

    async def _permit(self, params: Json) -> Json:
        asked = RequestPermissionRequest.model_validate(params)
        call = self._reply.call(asked.tool_call)
        request = call.request(hides_moves=self._preset.hides_moves)
        ours = self._has_room_tools and is_room_tool(call.tool)
        ruling = Ruling(decision="once") if ours else await self._ask(request)
        if ruling is _WITHDRAWN:
            return _CANCELLED
        wanted = "allow_once" if ruling.allowed else "reject_once"
        chosen = next((each.option_id for each in asked.options if each.kind == wanted), None)
        if not ruling.allowed or chosen is None:
            call.status = "failed"  # Some programs never say how a denied call ended.
            self._reply.show(call.step())
            self._reply.pause()
            self.denials.append((request, ruling))
        if chosen is None:
            return _CANCELLED
        return {"outcome": {"outcome": "selected", "optionId": chosen}}

    async def _elicit(self, params: Json) -> Json:
        form = Form.model_validate(params)
        if form.mode != "form":
            raise RequestError.invalid_params({"mode": form.mode})
        questions = form.questions()
        # A form without fields wants a yes, which may be to anything, so plan mode refuses it.
        request = Request(
            kind="question" if questions else "other",
            title=form.message,
            questions=questions,
            step_id=form.tool_call_id,
        )
        if (ruling := await self._ask(request)).allowed:
            return {"action": "accept", "content": form.content(ruling.answers)}
        if ruling.note:
            self.denials.append((request, ruling))
        return {"action": "cancel" if ruling is _WITHDRAWN else "decline"}

    async def _ask(self, request: Request) -> Ruling:
        if self._withdrawn:
            return _WITHDRAWN
        self._reply.pause()
        self._waiting.add(asking := asyncio.create_task(self._reply.line.ask(request)))
        try:
            await asyncio.wait([asking])
        finally:
            asking.cancel()
            await asyncio.wait([asking])
            self._waiting.discard(asking)
        return _WITHDRAWN if asking.cancelled() else asking.result()
