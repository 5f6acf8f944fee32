"""The folders that the owner names, on the server's machine."""

# ruff: noqa: PTH111, PTH112, PTH113, PTH119
# pathlib raises on an unknown `~name` and on a folder that it may not enter, and drops a last "/".

import os
from pathlib import Path

from greenroom.core import limits
from greenroom.core.errors import Invalid


def at_home(path: str) -> str:
    return os.path.expanduser(path)


def checked(typed: str) -> str:
    """Links are followed, since programs file their conversations under the real path."""
    folder = at_home(typed.strip())
    if not Path(folder).is_absolute():
        hint = f"Write it in full, such as {Path('~', 'project')}."
        raise Invalid("relative_folder", "The folder's path is not absolute.", hint)
    if os.path.isfile(folder):
        raise Invalid("not_a_folder", f"{folder} is a file.", "Name the folder that holds it.")
    if not os.path.isdir(folder):
        raise Invalid("no_folder", f"There is no folder {folder}.", "Create it, or choose another.")
    return os.path.realpath(folder)


def suggestions(typed: str) -> list[str]:
    """Completions of a path, written as it was begun. Hidden folders show once a dot is typed."""
    typed = f"~{os.sep}" if typed in ("", "~") else typed
    begun = os.path.basename(typed)
    head = typed.removesuffix(begun)
    if not (parent := Path(at_home(head))).is_absolute():
        return []
    try:
        with os.scandir(parent) as entries:
            names = [
                entry.name
                for entry in entries
                if entry.name.casefold().startswith(begun.casefold())
                and (begun or not entry.name.startswith("."))
                and entry.name.isprintable()
                and os.path.isdir(entry)
            ]
    except OSError:
        return []
    names.sort(key=str.casefold)
    return [head + name for name in names[: limits.FOLDER_SUGGESTIONS.most]]
