"""A tool call, which arrives in pieces, as a step and as a request for approval."""

import json
import os
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from acp.schema import (
    ContentToolCallContent,
    FileEditToolCallContent,
    TextContentBlock,
    ToolCall,
    ToolCallUpdate,
)

from greenroom.agents import requests
from greenroom.core import limits
from greenroom.core.approvals import Request
from greenroom.core.phrase import clip
from greenroom.core.steps import Diff, Operation, Step, StepKind

_KINDS: dict[str, StepKind] = {
    "read": "read",
    "search": "search",
    "edit": "edit",
    "delete": "edit",
    "move": "edit",
    "execute": "execute",
    "fetch": "fetch",
    "think": "think",
}
# What these grant differs each time, so "always" must not cover the next one.
_OPEN_ENDED = ("switch_mode", "request_permissions")


@dataclass
class Call:
    id: str
    folder: str
    name: str = ""
    title: str = ""
    kind: str = "other"
    status: str = "pending"
    given: object = None
    locations: list[str] = field(default_factory=list)
    diffs: list[Diff] = field(default_factory=list)
    text: str = ""
    printed: str = ""
    returned: object = None
    is_mcp: bool = False
    """Codex's bridge gives such a call the kind of a command, and says so apart."""

    def take(self, update: ToolCall | ToolCallUpdate) -> None:
        """What an update leaves out, or leaves empty, stays as it was."""
        self.name, self.title = update.name or self.name, update.title or self.title
        self.kind, self.status = update.kind or self.kind, update.status or self.status
        self.given = update.raw_input or self.given
        self.returned = update.raw_output or self.returned
        self.locations = [each.path for each in update.locations or ()] or self.locations
        texts, diffs = [], []
        for part in update.content or ():
            if isinstance(part, FileEditToolCallContent):
                diffs.append(self._diff(part))
            elif isinstance(part, ContentToolCallContent) and isinstance(
                part.content, TextContentBlock
            ):
                texts.append(part.content.text)
        self.text, self.diffs = "\n".join(texts) or self.text, diffs or self.diffs
        self.is_mcp |= (update.field_meta or {}).get("is_mcp_tool_call") is True
        match update.field_meta:
            case {"terminal_output_delta": {"data": str(data)}} | {
                "terminal_output": {"data": str(data)}
            }:
                self.printed = (self.printed + data)[-limits.STEP_CHARS.most :]

    @property
    def ended(self) -> bool:
        return self.status in ("completed", "failed")

    @property
    def tool(self) -> str:
        """Some programs name an MCP tool only in the title, which for a command is the model's."""
        if self.is_mcp and isinstance(self.given, dict):
            return f"mcp__{self.given.get('server')}__{self.given.get('tool')}"
        return self.name or (self.title if self.kind == "other" else "")

    def step(self) -> Step:
        kind = _KINDS.get(self.kind, "other")
        subject = self._command() if kind == "execute" else ""
        if kind in ("edit", "read"):
            subject = ", ".join(self._paths())
        diffs = self._changes()
        result = self.printed or self.text or _written(self.returned)
        return Step(
            id=self.id,
            tool=self.name or self.kind,
            kind=kind,
            title=clip(subject or self.title, requests.TITLE_CHARS),
            arguments="" if self.diffs else _written(self.given),
            status="failed" if self.status == "failed" else "done" if self.ended else "running",
            result=result if self.ended else "",
            diffs=diffs,
        )

    def request(self, *, hides_moves: bool) -> Request:
        kind, paths = _KINDS.get(self.kind, "other"), self._paths()
        detail = _written(self.given) or self.text
        if kind == "edit" and paths:
            named = [*self.locations, *(each.path for each in self.diffs)]
            request = requests.to_edit(self.folder, named, self._changes(), self.id)
            if hides_moves and set(paths) != {each.path for each in self.diffs}:
                request = request.model_copy(update={"inside": False, "scope": None})
            return request if self.diffs else request.model_copy(update={"detail": detail})
        if kind == "execute" and (command := self._command()):
            return requests.to_run(command, self.id, self.given)
        subject = ", ".join(paths) or self.title
        if self.kind == "switch_mode":
            detail = self.text or detail
        tool = "" if self.name == subject else self.name
        request = requests.to_use(kind, tool, subject or self.kind, detail, self.id)
        vague = kind in ("edit", "execute") or self.kind in _OPEN_ENDED or self.name in _OPEN_ENDED
        return request.model_copy(update={"scope": None}) if vague else request

    def _diff(self, part: FileEditToolCallContent) -> Diff:
        """Some programs give no old text for a file that they overwrite, so the disk is asked."""
        diff = requests.diff(self.folder, part.path, part.old_text or "", part.new_text)
        meant = (part.field_meta or {}).get("kind")
        earlier = any((each.path, each.operation) == (diff.path, "create") for each in self.diffs)
        if meant == "delete":
            diff.operation = "delete"
        elif not part.old_text and (earlier or not os.path.lexists(Path(self.folder, diff.path))):
            diff.operation = "create"
        return diff

    def _changes(self) -> list[Diff]:
        """A deletion or a move may come as paths alone. Of two, the first is where it was."""
        if self.kind not in ("delete", "move"):
            return self.diffs
        paths, patches = self._paths(), {each.path: each.patch for each in self.diffs}
        if self.kind == "move" and len(paths) == 2:
            patch = "\n".join(filter(None, patches.values()))
            return [Diff(path=paths[1], patch=patch, operation="move", moved_from=paths[0])]
        operation: Operation = "move" if self.kind == "move" else "delete"
        bare = [Diff(path=path, patch="") for path in paths if path not in patches]
        return [each.model_copy(update={"operation": operation}) for each in [*bare, *self.diffs]]

    def _paths(self) -> list[str]:
        located = [requests.shown(self.folder, path) for path in self.locations]
        return list(dict.fromkeys([*located, *(each.path for each in self.diffs)]))

    def _command(self) -> str:
        command = self._bare_command()
        if command and isinstance(self.given, dict):
            cwd = self.given.get("cwd") or self.given.get("workdir")
            return requests.run_in(self.folder, str(cwd or ""), command)
        return command

    def _bare_command(self) -> str:
        match self.given:
            case {"command": str(command), "args": [*words]}:
                return shlex.join([command, *map(str, words)])
            case {"command": str(command)}:
                return command
            case {"command": [*words]}:
                return shlex.join(map(str, words))
        return ""


def _written(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, indent=2)
