"""Write and Edit. What is written is what was approved, over what the approver saw."""

import asyncio
import os
import re
from collections.abc import Callable
from pathlib import Path
from threading import Lock

from pydantic import Field

from greenroom.agents import requests
from greenroom.agents.workspace import text
from greenroom.agents.workspace.act import Act
from greenroom.agents.workspace.folder import Folder
from greenroom.agents.workspace.reading import OnFile
from greenroom.agents.workspace.text import BOM, LINE_END, TextFile
from greenroom.core.approvals import Request
from greenroom.core.errors import Conflict, Forbidden, Invalid

PLACES_SHOWN = 10

# Agents that share a folder must not both find a file unchanged, and then both write it.
_WRITING = Lock()


class Write(OnFile):
    """Create a text file, with any folders that it needs, or replace all of one."""

    content: str


class Edit(OnFile):
    """Replace a piece of a text file. Read the file first."""

    old_string: str = Field(
        min_length=1, description="Exactly as in the file, and long enough to occur only once."
    )
    new_string: str
    replace_all: bool = Field(False, description="Replace every occurrence.")


async def write(folder: Folder, act: Act, params: Write) -> str:
    def whole(old: TextFile | None) -> str:
        return old.styled(params.content.removeprefix(BOM)) if old else params.content

    return await _change(folder, act, params.file_path, whole)


async def edit(folder: Folder, act: Act, params: Edit) -> str:
    return await _change(folder, act, params.file_path, lambda old: _replaced(old, params))


async def _change(
    folder: Folder, act: Act, name: str, rewrite: Callable[[TextFile | None], str]
) -> str:
    act.show(title=name)
    path, old = await asyncio.to_thread(_current, folder, name)
    new = await asyncio.to_thread(rewrite, old)
    if old and new == old.text:
        return f"{name} is like that already."
    request = await asyncio.to_thread(_request, folder, path, old, new, act.step.id)
    act.show(title=request.title, diffs=request.diffs, arguments="")
    await act.approved(request)

    def save() -> None:
        with _WRITING:
            if _current(folder, name) != (path, old):
                message = f"{name} changed while this waited for approval, so nothing was written."
                raise Conflict("file_changed", message, "Read it again.")
            text.write(path, new, old)

    await asyncio.to_thread(save)
    return f"{'Changed' if old else 'Created'} {request.title}."


def _current(folder: Folder, name: str) -> tuple[Path, TextFile | None]:
    path = folder.locate(name)
    try:
        old = text.read(path, name)
    except FileNotFoundError:
        return path, None
    if not os.access(path, os.W_OK):  # Replacing it would succeed all the same.
        raise Forbidden("read_only", f"{name} is read-only.")
    return path, old


def _request(folder: Folder, path: Path, old: TextFile | None, new: str, step_id: str) -> Request:
    root = str(folder.root)
    diff = requests.diff(root, str(path), old.text if old else "", new, "edit" if old else "create")
    return requests.to_edit(root, [str(path)], [diff], step_id)


def _replaced(old: TextFile | None, edit: Edit) -> str:
    if old is None:
        raise Invalid("no_such_file", f"There is no file {edit.file_path}.", "Write creates one.")
    # The model reads every line end as "\n".
    sought = re.compile(
        rf"(?!(?<=\r)\n){LINE_END.pattern}".join(map(re.escape, LINE_END.split(edit.old_string)))
    )
    places = [match.start() for match in sought.finditer(old.text)]
    if not places:
        raise Invalid("no_match", f"old_string is not in {edit.file_path}.", _advice(old, edit))
    if len(places) > 1 and not edit.replace_all:
        lines = (len(LINE_END.findall(old.text, 0, place)) + 1 for place in places[:PLACES_SHOWN])
        where = ", ".join(map(str, lines)) + ", …" * (len(places) > PLACES_SHOWN)
        message = f"old_string is in {edit.file_path} {len(places)} times, on lines {where}."
        raise Invalid("several_matches", message, "Add the lines around it, or set replace_all.")
    replacement = old.styled(edit.new_string)
    return sought.sub(lambda _: replacement, old.text)


def _advice(old: TextFile, edit: Edit) -> str:
    if "".join(edit.old_string.split()) in "".join(old.text.split()):
        return "It is there with other spaces, tabs or line breaks. Copy them exactly."
    return "Read the file again, and copy the text without the line numbers."
