"""Turns Claude Code's messages into a reply."""

from greenroom.agents.external.adapter import AdapterLine, Began
from greenroom.agents.external.claude.calls import Calls
from greenroom.agents.external.claude.loose import objects, text_of
from greenroom.core.wire import Json, storable


class Reply:
    def __init__(self, folder: str, line: AdapterLine) -> None:
        self._line, self.calls = line, Calls(folder, line)
        self.has_begun = self.is_answered = False
        self.error: str | None = None
        self.error_kind = ""
        self._is_idle = True
        self._has_spoken = self._is_mid_block = False
        self._streamed = ""
        """Text that has been passed on, and will come again in a whole message."""

    @property
    def is_over(self) -> bool:
        return self.error is not None or (self.is_answered and self._is_idle)

    def hear(self, message: Json) -> None:
        self._line.emit("")
        is_own = not message.get("parent_tool_use_id")
        match message:
            case {"type": "system", "subtype": "init", "session_id": str(session)}:
                self.has_begun = True
                self._line.emit(Began(resume_id=session))
            case {"type": "system", "subtype": "session_state_changed", "state": state}:
                self._is_idle = state == "idle"
            case {"type": "system", "subtype": "task_notification", "tool_use_id": str(call)}:
                self.calls.report(call, text_of(message, "status"), text_of(message, "summary"))
            case {"type": "stream_event", "event": event} if is_own:
                self._hear_event(event)
            case {"type": "assistant", "error": str(kind)}:
                self.error_kind = kind if is_own else self.error_kind
            case {"type": "assistant", "message": {"content": content}}:
                for block in objects(content):
                    self._hear_block(block, is_own)
            case {"type": "user", "message": {"content": content}}:
                for block in objects(content):
                    self.calls.end(block, message.get("tool_use_result"))
            case {"type": "result"}:
                self._hear_result(message)

    def _hear_event(self, event: object) -> None:
        match event:
            case {"type": "message_start"}:
                self._streamed = ""
            case {"type": "content_block_start"}:
                self._is_mid_block = False
            case {"delta": {"type": "text_delta", "text": str(text)}}:
                self._streamed += text
                self._say(text)

    def _hear_block(self, block: Json, is_own: bool) -> None:
        match block:
            case {"type": "tool_use", "id": str(call), "name": str(tool), "input": dict(given)}:
                self.calls.begin(call, tool, given, is_own)
            case {"type": "text", "text": str(text)} if is_own:
                if self._streamed.startswith(text):
                    self._streamed = self._streamed.removeprefix(text)
                    self._is_mid_block = bool(self._streamed)
                    return
                # Where a stream breaks off, it asks again without one.
                self._is_mid_block &= text.startswith(self._streamed)
                self._say(text.removeprefix(self._streamed))
                self._streamed, self._is_mid_block = "", False

    def _hear_result(self, result: Json) -> None:
        text = text_of(result, "result")
        match result:
            case {"is_error": True, "errors": [_, *_] as errors}:
                self.error = " ".join(map(str, errors))
            case {"is_error": True}:
                self.error = text or text_of(result, "subtype")
            case {"origin": {"kind": kind}} if kind != "human":
                pass  # It answers a background task's report, not the prompt.
            case _:
                self.is_answered = True
                if not self._has_spoken:
                    self._say(text)

    def _say(self, text: str) -> None:
        if text:
            gap = "\n\n" if self._has_spoken and not self._is_mid_block else ""
            self._has_spoken = self._is_mid_block = True
            self._line.emit(gap + storable(text))
