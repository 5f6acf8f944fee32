"""Codex's items and plans, as the steps of a reply."""

import json
import shlex
from contextlib import suppress
from typing import Any

from greenroom.agents import requests
from greenroom.agents.external.codex.protocol import Change, Item, Notice
from greenroom.core.phrase import clip
from greenroom.core.steps import Diff, PlanItem, Step, StepKind

_SHELLS = {f"{at}/{name}" for at in ("/bin", "/usr/bin") for name in ("bash", "sh", "zsh")}
_LOOKS: dict[object, StepKind] = {"read": "read", "listFiles": "search", "search": "search"}
_PROGRESS = {"inProgress": "in_progress", "completed": "completed"}


def step_of(item: Item, folder: str, *, ended: bool) -> Step | None:
    """None for an item that is no step."""
    failed = item.status in ("failed", "declined") or bool(item.exit_code)
    status = "running" if not ended else "failed" if failed else "done"

    def step(kind: StepKind, tool: str, title: str, **more: Any) -> Step:
        line = clip(title, requests.TITLE_CHARS)
        fields = {"id": item.id, "kind": kind, "tool": tool, "title": line, "status": status}
        return Step.model_validate(fields | {"arguments": "" if line == title else title} | more)

    match item.type:
        case "commandExecution":
            kinds = [_LOOKS.get(str(each.get("type")), "execute") for each in item.command_actions]
            kind: StepKind = "execute" if "execute" in kinds or not kinds else kinds[0]
            ending = f"Exit status {item.exit_code}" if item.exit_code else ""
            result = f"{(item.aggregated_output or '').rstrip()}\n{ending}".strip("\n")
            return step(kind, "shell", command_line(item.command, item.cwd, folder), result=result)
        case "fileChange":
            title = ", ".join(requests.shown(folder, path) for path in paths_of(item))
            return step("edit", "apply_patch", title, diffs=diffs_of(item, folder))
        case "mcpToolCall":
            name = f"{item.server}.{item.tool}"
            result = item.error.message if item.error else _mcp_text(item.result)
            return step("other", name, name, arguments=as_json(item.arguments), result=result)
        case "webSearch":
            url = (item.action or {}).get("url")
            return step("fetch" if url else "search", "web_search", str(url or item.query))
        case "imageView":
            return step("read", "view_image", requests.shown(folder, item.path))
        case "imageGeneration":
            return step("other", "image_generation", item.revised_prompt or "")
        case "collabAgentToolCall":
            return step("other", item.tool, item.prompt or "")
        case "subAgentActivity":
            return step("other", "subagent", item.agent_path)
        case "contextCompaction":
            return step("think", "compact", "")
        case "sleep":
            return step("other", "sleep", "")
    return None


def plan_of(notice: Notice) -> Step:
    plan = [
        PlanItem.model_validate(
            {"text": each.step, "status": _PROGRESS.get(each.status, "pending")}
        )
        for each in notice.plan
    ]
    title = clip(notice.explanation or "", requests.TITLE_CHARS)
    return Step(
        id="plan", tool="plan", kind="plan", title=title, arguments="", status="done", plan=plan
    )


def command_line(command: str, cwd: str | None, folder: str) -> str:
    """Only the system's own shell is left out."""
    with suppress(ValueError):
        match shlex.split(command):
            case [shell, "-c" | "-lc", script] if shell in _SHELLS:
                command = script
    return requests.run_in(folder, cwd, command)


def paths_of(item: Item) -> list[str]:
    return [path for each in item.changes for path in (each.path, each.kind.move_path) if path]


def diffs_of(item: Item, folder: str) -> list[Diff]:
    return [_diff(change, folder) for change in item.changes]


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if value else ""


def _diff(change: Change, folder: str) -> Diff:
    if change.kind.type == "add":
        return requests.diff(folder, change.path, "", change.diff, "create")
    if change.kind.type == "delete":
        return requests.diff(folder, change.path, change.diff, "", "delete")
    patch = change.diff.removesuffix(f"\n\nMoved to: {change.kind.move_path}").removesuffix("\n")
    path = requests.shown(folder, change.path)
    if to := change.kind.move_path:
        return Diff(path=requests.shown(folder, to), patch=patch, operation="move", moved_from=path)
    return Diff(path=path, patch=patch)


def _mcp_text(result: object) -> str:
    match result:
        case {"content": [*parts]} if parts:
            said = (part for part in parts if isinstance(part, dict))
            return "\n".join(str(part.get("text") or f"[{part.get('type')}]") for part in said)
        case {"structuredContent": content}:
            return as_json(content)
    return ""
