"""Words what an agent wants to do, so that every kind of agent asks alike."""

import difflib
import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from greenroom.core.approvals import Request
from greenroom.core.phrase import clip
from greenroom.core.steps import Diff, Operation, StepKind

TITLE_CHARS = 200
EDITS = "Edits within its folder"
ANY_ARGUMENTS = " with any arguments"

_MANNERS = {
    "dangerouslyDisableSandbox": "# Runs outside the agent's sandbox",
    "run_in_background": "# Runs in the background",
}

# Whoever edits these can run commands, so no mode or earlier answer covers them.
_GUARDED = frozenset(
    """.git .claude .codex .opencode .cursor .codebuddy .vscode .mcp.json opencode.json
    opencode.jsonc""".split()  # noqa: SIM905
)


def within(folder: str, path: str) -> Path | None:
    """The path relative to the folder, once links and `..` are followed, unless it leads out."""
    root = Path(os.path.realpath(folder))
    target = Path(os.path.realpath(root / path.replace("\0", "")))
    return target.relative_to(root) if folder and target.is_relative_to(root) else None


def shown(folder: str, path: str) -> str:
    if (relative := within(folder, path)) is not None:
        return relative.as_posix()
    return os.path.realpath(Path(folder, path.replace("\0", "")))


def diff(folder: str, path: str, old: str, new: str, operation: Operation = "edit") -> Diff:
    lines = list(difflib.unified_diff(_lines(old), _lines(new), lineterm=""))
    return Diff(path=shown(folder, path), patch="\n".join(lines[2:]), operation=operation)


def run_in(folder: str, cwd: str | None, command: str) -> str:
    """As a person would type it in the agent's folder."""
    if cwd and within(folder, cwd) != Path():
        return f"cd {shlex.quote(shown(folder, cwd))} && {command}"
    return command


def to_edit(
    folder: str, paths: Sequence[str], diffs: Sequence[Diff], step_id: str | None
) -> Request:
    """Creating, moving and deleting are edits too. `paths` is every one that would change."""
    inside = bool(paths) and all(_is_ordinary(folder, path) for path in paths)
    return Request(
        kind="edit",
        title=", ".join(dict.fromkeys(shown(folder, path) for path in paths)),
        diffs=list(diffs),
        step_id=step_id,
        inside=inside,
        scope=EDITS if inside else None,
    )


def to_run(command: str, step_id: str | None, given: object = None) -> Request:
    """An "always" covers only this very command, run in the manner `given` to its tool."""
    title = clip(command, TITLE_CHARS)
    manners = [
        words for key, words in _MANNERS.items() if isinstance(given, dict) and given.get(key)
    ]
    command = "\n".join([command, *manners])
    detail = "" if title == command else command
    return Request(
        kind="execute", title=title, detail=detail, step_id=step_id, scope=command or None
    )


def to_use(kind: StepKind, tool: str, subject: str, detail: str, step_id: str | None) -> Request:
    """For any other tool. "Always" covers it for this `subject`, or without one, for anything."""
    scope = f"{tool} {subject}".strip()
    title = clip(scope, TITLE_CHARS)
    if scope and (kind == "other" or not subject):
        scope += ANY_ARGUMENTS
    return Request(kind=kind, title=title, detail=detail, step_id=step_id, scope=scope or None)


def _is_ordinary(folder: str, path: str) -> bool:
    relative = None if path.startswith("~") else within(folder, path)
    return relative is not None and _GUARDED.isdisjoint(map(str.lower, relative.parts))


def _lines(text: str) -> list[str]:
    """`splitlines` also breaks at U+2028 and the like, and so would hide a change to one."""
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []
