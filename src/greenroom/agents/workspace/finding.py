"""Glob and Grep. A search runs in a thread, and ends with its time, its size or its turn."""

import asyncio
import time
from collections.abc import Iterator
from pathlib import Path
from threading import Event

from pydantic import BaseModel, Field

from greenroom.agents.workspace import patterns, text
from greenroom.agents.workspace.act import Act
from greenroom.agents.workspace.folder import Folder
from greenroom.core import limits
from greenroom.core.errors import GreenroomError, Invalid
from greenroom.core.wire import storable

# One match holds the interpreter, so a longer line is searched, and shown, in overlapping pieces.
PIECE_CHARS, OVERLAP_CHARS = 2_000, 500
UNREAD_SHOWN = 5

Found = Iterator[str | None]
"""The lines of a result. `None` is a chance to stop."""


class Search(BaseModel):
    path: str = Field(".", description="Where to look, relative to your folder.")


class Glob(Search):
    """List files and folders by name. It does not look inside .git, node_modules and the like,
    unless `path` is there."""

    pattern: str = Field(min_length=1, description="Such as `*` or `src/**/*.{ts,tsx}`.")


class Grep(Search):
    """Find the lines of text files that match a regular expression, as `path:number:line`. It
    does not look inside .git, node_modules and the like, unless `path` is there."""

    pattern: str = Field(min_length=1, description="In ripgrep's syntax.")
    glob: str = Field("", description="Search only files like this, such as `*.py`.")
    ignore_case: bool = False
    context: int = Field(0, ge=0, le=50, description="Lines to show around each match.")
    files_only: bool = Field(False, description="Give only the paths of the files that match.")


async def glob(folder: Folder, act: Act, params: Glob) -> str:
    act.show(title=params.pattern)
    return await _gathered(_names(folder, params))


async def grep(folder: Folder, act: Act, params: Grep) -> str:
    act.show(title=params.pattern)
    return await _gathered(_matches(folder, params))


async def _gathered(found: Found) -> str:
    abandoned = Event()
    try:
        return await asyncio.to_thread(_gather, found, abandoned)
    finally:
        abandoned.set()


def _gather(found: Found, abandoned: Event) -> str:
    deadline = time.monotonic() + limits.FIND_SECONDS.most
    lines: list[str] = []
    room = limits.OUTPUT_CHARS.most
    for line in found:
        if line is not None:
            lines.append(line)
            room -= len(line) + 1
        if room < 0 or time.monotonic() > deadline or abandoned.is_set():
            limit = limits.OUTPUT_CHARS if room < 0 else limits.FIND_SECONDS
            return "\n".join([f"[The search is not complete: narrow it. {limit}]", *lines])
    return "\n".join(lines) or "Nothing matches."


def _fitting(folder: Folder, path: str, pattern: str) -> Iterator[tuple[Path, bool] | None]:
    start, rest = patterns.split_glob(pattern)
    if ".." in rest.split("/"):
        raise Invalid("bad_pattern", "A pattern cannot have `..` after a wildcard.")
    top = folder.locate(start if start.startswith("~") else str(Path(path, start)))
    if not top.is_dir():
        raise Invalid("no_such_folder", f"There is no folder {folder.name(top)}.")
    fits = patterns.glob(rest.removesuffix("/") or "*")
    for each, is_folder in folder.walk(top, None if "**" in rest else rest.count("/") + 1):
        yield (each, is_folder) if fits(storable(each.relative_to(top).as_posix())) else None


def _names(folder: Folder, params: Glob) -> Found:
    for found in _fitting(folder, params.path, params.pattern):
        yield found and folder.name(found[0]) + "/" * found[1]


def _matches(folder: Folder, params: Grep) -> Found:
    occurs = patterns.regex("(?i)" * params.ignore_case + params.pattern)
    if not (top := folder.locate(params.path)).is_dir():
        yield from _in_file(folder.name(top), text.read(top, params.path).lines, occurs, params)
        return
    unread = []
    pattern = params.glob if "/" in params.glob else f"**/{params.glob or '*'}"
    for found in _fitting(folder, params.path, pattern):
        yield None
        if found and not found[1]:
            path, name = found[0], folder.name(found[0])
            try:
                lines = text.read(
                    folder.locate(str(path)) if path.is_symlink() else path, name
                ).lines
            except (GreenroomError, OSError):
                unread.append(name)
            else:
                yield from _in_file(name, lines, occurs, params)
    if unread:
        names = ", ".join(unread[:UNREAD_SHOWN]) + ", …" * (len(unread) > UNREAD_SHOWN)
        yield f"[Not searched, being binary, not UTF-8, too large or unreadable: {names}]"


def _in_file(name: str, lines: list[str], occurs: patterns.Matcher, params: Grep) -> Found:
    hits: dict[int, str] = {}
    for index, line in enumerate(lines):
        for piece in (line,) if len(line) <= PIECE_CHARS else _pieces(line):
            yield None
            if occurs(piece):
                if params.files_only:
                    yield name
                    return
                hits[index] = piece
                break
    shown = 0
    for hit in hits:
        end = min(hit + params.context + 1, len(lines))
        for index in range(max(hit - params.context, shown), end):
            mark = ":" if index in hits else "-"
            yield f"{name}{mark}{index + 1}{mark}{hits.get(index) or next(_pieces(lines[index]))}"
        shown = end


def _pieces(line: str) -> Iterator[str]:
    """An ellipsis marks each cut, which also keeps `^` and `$` from matching there."""
    for start in range(0, max(len(line) - OVERLAP_CHARS, 1), PIECE_CHARS - OVERLAP_CHARS):
        end = start + PIECE_CHARS
        yield "…" * (start > 0) + line[start:end] + "…" * (end < len(line))
