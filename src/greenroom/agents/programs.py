"""Finds the program that a command names, so that it runs with no shell in between."""

import os
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from greenroom.core.errors import AgentFailed

# The shims of npm, pnpm and Yarn end by passing their arguments to a file named from their own.
_SHIM_TARGET = re.compile(r'"%(?:~dp0|dp0%)\\?([^"%]+)"\s+%\*')
_CMD_READS = re.compile(r'["%!^&|<>()\r\n]')


def located(
    command: Sequence[str], folder: str, environment: Mapping[str, str], install: str = ""
) -> list[str]:
    """The command with its program's whole path. It only looks, and it blocks."""
    if folder and not Path(folder).is_dir():
        hint = "Create it, or choose another on the Agents page."
        raise AgentFailed("no_folder", f"There is no folder {folder}.", hint)
    if not command or not command[0]:
        raise AgentFailed("no_program", "It has no command.", "Give it one on the Agents page.")
    name, *arguments = command
    search = environment.get("PATH", os.defpath)
    if Path(name).name != name:
        name = str(Path(folder, os.path.expanduser(name)).absolute())  # noqa: PTH111
    if (program := shutil.which(name, path=search)) is None:
        if Path(name).is_absolute() and Path(name).is_file():
            message = f"{name} is not executable."
            raise AgentFailed("no_program", message, "Make it so, or name its interpreter first.")
        hint = "If it is installed, give its whole path as the agent's command."
        message = f"`{command[0]}` is not installed, or not on the PATH."
        raise AgentFailed("no_program", message, f"{_sentence(install)} {hint}".strip())
    if sys.platform == "win32" and program.lower().endswith((".cmd", ".bat")):
        return without_cmd(Path(program).absolute(), arguments, search)
    return [str(Path(program).absolute()), *arguments]


def without_cmd(batch: Path, arguments: Sequence[str], search: str) -> list[str]:
    """Windows runs a batch file in cmd.exe, which reads `&` and `%` in arguments, however quoted.

    So a package manager's shim is passed over for its target, and any other gets only plain text.
    """
    if found := _SHIM_TARGET.findall(batch.read_text(encoding="utf-8", errors="replace")):
        target = batch.parent.joinpath(*found[-1].split("\\"))
        if target.suffix.lower() == ".exe" and target.is_file():
            return [str(target), *arguments]
        node = shutil.which("node.exe", path=f"{batch.parent}{os.pathsep}{search}")
        if node and _is_for_node(target):
            return [node, str(target), *arguments]
    if any(map(_CMD_READS.search, arguments)):
        message = f"{batch.name} is a batch file, which would misread its arguments."
        hint = "Give the program that it starts as the agent's command."
        raise AgentFailed("no_program", message, hint)
    return [str(batch), *arguments]


def _is_for_node(script: Path) -> bool:
    if not script.is_file():
        return False
    with script.open("rb") as file:
        return script.suffix in (".js", ".cjs", ".mjs") or b"node" in file.readline(200)


def _sentence(install: str) -> str:
    return install if install.endswith(".") or not install else f"Install it with `{install}`."
