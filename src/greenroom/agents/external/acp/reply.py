"""Turns a session's updates into a reply: its text, its steps and its pictures."""

import base64
import mimetypes
import re
from collections.abc import Iterable
from contextlib import suppress

from acp.schema import (
    AgentMessageChunk,
    AgentPlanUpdate,
    ImageContentBlock,
    ResourceContentBlock,
    SessionInfoUpdate,
    SessionNotification,
    SessionUpdateNotice,
    TextContentBlock,
    ToolCall,
    ToolCallUpdate,
)

from greenroom.agents.external.acp.calls import Call
from greenroom.agents.external.adapter import AdapterLine, File
from greenroom.agents.requests import TITLE_CHARS
from greenroom.core.phrase import clip
from greenroom.core.steps import PlanItem, Step

# Claude Code's bridge sends an error as a whole message of the agent's, and then fails the turn.
_LIKE_AN_ERROR = re.compile(r"\bAPI Error\b|Please run /login")


class Reply:
    def __init__(self, line: AdapterLine, folder: str, session_id: str) -> None:
        self.line, self._folder, self._session_id = line, folder, session_id
        self._calls: dict[str, Call] = {}
        self._steps: dict[str, Step] = {}
        self._message_id: str | None = None
        self._spoken = False
        self.speaking = False
        """The last thing that it did was to write."""
        self._held = ""
        self.failure: str | None = None
        """Codex's bridge sends an error as text, and then ends the turn as if all were well."""

    def take(self, notification: SessionNotification) -> None:
        match update := notification.update:
            case AgentMessageChunk() if notification.session_id == self._session_id:
                self._chunk(update)
            case ToolCall() | ToolCallUpdate():
                self.call(update)
            case AgentPlanUpdate():
                self.plan(PlanItem(text=e.content, status=e.status) for e in update.entries)
            case SessionUpdateNotice() if update.severity != "info":
                self._notice(update)
            case SessionInfoUpdate(field_meta={"codex": {"threadStatus": {"type": state}}}):
                if notification.session_id == self._session_id and state != "idle":
                    self.failure = "" if state == "systemError" else None

    def flush(self) -> None:
        """The turn has gone on, or ended well, so what looked like an error was none."""
        held, self._held = self._held, ""
        if held:
            self.say(held)

    def say(self, text: str) -> None:
        if not self.speaking and not (text := text.lstrip("\n")):
            return
        self.line.emit(text if self.speaking or not self._spoken else f"\n\n{text}")
        self._spoken = self.speaking = True

    def pause(self) -> None:
        """What it says next is a new paragraph."""
        self.speaking = False

    def call(self, update: ToolCall | ToolCallUpdate) -> Call:
        if (call := self._calls.get(update.tool_call_id)) is None:
            call = self._calls[update.tool_call_id] = Call(update.tool_call_id, self._folder)
        call.take(update)
        self.show(call.step())
        return call

    def plan(self, items: Iterable[PlanItem]) -> None:
        if plan := list(items):
            self.show(
                Step(id="plan", tool="plan", kind="plan", arguments="", status="done", plan=plan)
            )

    def show(self, step: Step) -> None:
        self.flush()
        if step.id not in self._steps:
            self.pause()
        if self._steps.get(step.id) != step:
            self._steps[step.id] = step
            self.line.emit(step)

    def _notice(self, notice: SessionUpdateNotice) -> None:
        self.show(
            Step(
                id=f"notice-{len(self._steps)}",
                tool=notice.severity,
                title=clip(notice.title, TITLE_CHARS),
                arguments="",
                result=notice.description or "",
                status="done",
            )
        )

    def _chunk(self, chunk: AgentMessageChunk) -> None:
        self.flush()
        if chunk.message_id and chunk.message_id != self._message_id:
            self._message_id = chunk.message_id
            self.pause()
        match content := chunk.content:
            case TextContentBlock() if self.failure is not None:
                self.failure += content.text
            case TextContentBlock() if not self.speaking and _LIKE_AN_ERROR.search(content.text):
                self._held = content.text
            case TextContentBlock():
                self.say(content.text)
            case ResourceContentBlock():
                self.say(f"[{content.title or content.name}](<{content.uri}>)")
            case ImageContentBlock():
                name = f"picture{mimetypes.guess_extension(content.mime_type) or ''}"
                with suppress(ValueError):
                    data = base64.b64decode(content.data)
                    self.line.emit(File(name=name, media_type=content.mime_type, data=data))
