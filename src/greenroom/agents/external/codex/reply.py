"""Turns what Codex reports into the text, steps and pictures of a reply."""

import base64
from contextlib import suppress

from greenroom.agents.external.adapter import AdapterLine, File
from greenroom.agents.external.codex import steps
from greenroom.agents.external.codex.protocol import Item
from greenroom.core import limits

_SPOKEN = ("agentMessage", "plan")


class Reply:
    def __init__(self, line: AdapterLine, folder: str) -> None:
        self._line, self._folder = line, folder
        self.running: dict[str, Item] = {}
        self._said: set[str] = set()
        self._speaking: str | None = None

    def say(self, item_id: str, text: str) -> None:
        if text:
            self._line.emit(text if self._speaking in (None, item_id) else f"\n\n{text}")
            self._speaking = item_id
            self._said.add(item_id)

    def begin(self, item: Item) -> None:
        if step := steps.step_of(item, self._folder, ended=False):
            self.running[item.id] = item
        self._line.emit(step or "")

    def add_output(self, item_id: str, output: str) -> None:
        """Kept for a command that outlasts the turn, and so never reports all of it."""
        if item := self.running.get(item_id):
            whole = (item.aggregated_output or "") + output
            item.aggregated_output = whole[-limits.STEP_CHARS.most :]
        self._line.emit("")

    def end(self, item: Item, *, own: bool) -> None:
        """What a subagent says is not the reply's `own`, but what it does is shown."""
        self.running.pop(item.id, None)
        self._line.emit(steps.step_of(item, self._folder, ended=True) or "")
        if own and item.type in _SPOKEN and item.id not in self._said and not item.questions:
            self.say(item.id, item.text)
        if item.type == "imageGeneration" and isinstance(item.result, str) and item.result:
            with suppress(ValueError):
                data = base64.b64decode(item.result)
                self._line.emit(File(name="picture.png", media_type="image/png", data=data))

    def close(self) -> None:
        for item in list(self.running.values()):
            self.end(item, own=False)
