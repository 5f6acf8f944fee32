"""What each of Claude Code's tools does, in the room's terms."""

import json
import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from greenroom.agents import requests
from greenroom.agents.external.claude.loose import objects, text_of
from greenroom.core.approvals import AgentQuestion, Choice, Request
from greenroom.core.limits import MB
from greenroom.core.phrase import clip
from greenroom.core.steps import Diff, Step, StepKind
from greenroom.core.wire import Json

_TOOLS: dict[StepKind, str] = {
    "read": "Read Skill",
    "search": "Grep Glob ToolSearch",
    "edit": "Write Edit MultiEdit NotebookEdit",
    "execute": "Bash PowerShell Monitor",
    "fetch": "WebFetch WebSearch",
    "think": "Agent Task",
    "question": "AskUserQuestion",
}
_KINDS = {tool: kind for kind, tools in _TOOLS.items() for tool in tools.split()}
_SUBJECTS = ("command", "pattern", "url", "query", "skill", "description")
_COMPARED_BYTES = MB


def step_of(folder: str, call: str, tool: str, given: Json) -> Step:
    kind, path = _KINDS.get(tool, "other"), text_of(given, "file_path", "notebook_path")
    title = requests.shown(folder, path) if path else text_of(given, *_SUBJECTS)
    arguments = json.dumps(given, ensure_ascii=False)
    if kind == "question":
        title, arguments = " ".join(each.text for each in _questions(given)), ""
    elif kind == "edit" and tool != "NotebookEdit":
        arguments = ""
    title = clip(title, requests.TITLE_CHARS)
    return Step(id=call, tool=tool, kind=kind, title=title, arguments=arguments)


def request_for(folder: str, step: Step, given: Json) -> Request:
    """It reads the file that would be changed, so it blocks."""
    path = text_of(given, "file_path", "notebook_path")
    match step.kind:
        case "question" if questions := _questions(given):
            return Request(kind="question", title=step.title, questions=questions, step_id=step.id)
        case "execute" if command := text_of(given, "command"):
            return requests.to_run(command, step.id, given)
        case "edit" if path:
            old = _contents(folder, path)
            asked = requests.to_edit(folder, [path], _diffs(folder, path, old, given), step.id)
            unseen = old is None and "content" in given and Path(folder, path).exists()
            asked.detail = "It replaces all that the file holds." if unseen else step.arguments
            return asked
        case "read" | "search" if path := path or text_of(given, "path"):
            subject = requests.shown(folder, path)
        case "fetch":
            subject = _host(text_of(given, "url"))
        case _:
            subject = text_of(given, "skill") if step.tool == "Skill" else ""
    kind = "other" if step.kind == "question" else step.kind
    return requests.to_use(kind, step.tool, subject, step.arguments, step.id)


def _questions(given: Json) -> list[AgentQuestion]:
    return [
        AgentQuestion(
            text=text_of(question, "question"),
            choices=[
                Choice(label=text_of(option, "label"), description=text_of(option, "description"))
                for option in objects(question.get("options"))
            ],
            several=question.get("multiSelect") is True,
        )
        for question in objects(given.get("questions"))
    ]


def _contents(folder: str, path: str) -> str | None:
    """Only within the folder: proposing an edit must not show the room any file whatever."""
    if (relative := requests.within(folder, path)) is not None:
        with suppress(OSError, ValueError):
            if (file := Path(folder, relative)).is_file() and file.stat().st_size < _COMPARED_BYTES:
                return file.read_text(encoding="utf-8")
    return None


def _diffs(folder: str, path: str, old: str | None, given: Json) -> list[Diff]:
    if whole := [key for key in ("content", "new_source") if key in given]:
        before = (old or "") if "content" in given else ""
        is_new = "content" in given and not os.path.lexists(Path(folder, path))
        after = text_of(given, *whole)
        return [requests.diff(folder, path, before, after, "create" if is_new else "edit")]
    edits = [
        (text_of(edit, "old_string"), text_of(edit, "new_string"), bool(edit.get("replace_all")))
        for edit in objects(given.get("edits")) or [given]
    ]
    new = old or ""
    for before, after, everywhere in edits:
        if old is None or before not in new:
            return [requests.diff(folder, path, before, after) for before, after, _ in edits]
        new = new.replace(before, after, -1 if everywhere and before else 1)
    return [requests.diff(folder, path, old or "", new)]


def _host(url: str) -> str:
    try:
        return urlsplit(url).hostname or url
    except ValueError:
        return url
