"""The types of agent, and which of their programs are here. It only looks, and runs none."""

import os
import shutil
from collections.abc import Mapping, Sequence

from greenroom.agents.external.adapter import AgentKind, SetupField
from greenroom.agents.external.adapters import kind_of, kinds
from greenroom.core.errors import Problem
from greenroom.core.setups import REMOTE_TYPES, AgentSetup
from greenroom.core.wire import Wire
from greenroom.rooms import roster_folders


class KindInfo(Wire):
    name: str
    title: str
    family: str
    """Types that reach the same agent share it: `claude` for `claude-code` and `claude-acp`."""
    fields: list[SetupField]
    required: list[SetupField] = []
    programs: list[str] = []
    found: str | None = None
    """Where one of `programs` is."""
    install: str = ""
    remote: bool = False
    """It runs nothing on the owner's machines, so it can be opened to guests."""


MODEL = KindInfo(
    name="model",
    title="Model agent",
    family="model",
    fields=["folder", "model", "permission", "env"],
)


def find(name: str) -> KindInfo | None:
    return get(name) if name == MODEL.name or name in kinds() else None


def get(name: str) -> KindInfo:
    return MODEL if name == MODEL.name else _info(kind_of(name))


def survey(environment: Mapping[str, str]) -> list[KindInfo]:
    """Every type, as a program with this environment would find it."""
    return [*(_info(each, _which(each.programs, environment)) for each in kinds().values()), MODEL]


def family_of(name: str) -> str:
    return name.partition("-")[0]


def lack(setup: AgentSetup, environment: Mapping[str, str]) -> Problem | None:
    """What an agent of this machine needs, and is not there."""
    if (kind := find(setup.type)) is None:
        message = f"No agent type “{setup.type}” is installed."
        return Problem(code="unknown_agent_type", message=message, hint="Reinstall its plug-in.")
    if setup.folder and not roster_folders.exists(setup.folder):
        message = f"The folder {setup.folder} is gone."
        return Problem(code="no_folder", message=message, hint="Choose another folder.")
    programs = setup.command[:1] or kind.programs
    if programs and not _which(programs, environment, setup.folder):
        hint = "Check its command." if setup.command else kind.install or None
        return Problem(code="no_program", message=f"`{programs[0]}` is not installed.", hint=hint)
    return None


def _which(programs: Sequence[str], environment: Mapping[str, str], folder: str = "") -> str | None:
    paths = (roster_folders.program_from(folder, each) for each in programs)
    found = (shutil.which(each, path=environment.get("PATH", os.defpath)) for each in paths)
    return next(filter(None, found), None)


def _info(kind: AgentKind, found: str | None = None) -> KindInfo:
    return KindInfo(
        name=kind.name,
        title=kind.title,
        family=family_of(kind.name),
        fields=list(kind.fields),
        required=list(kind.required),
        programs=list(kind.programs),
        found=found,
        install=kind.install,
        remote=kind.name in REMOTE_TYPES,
    )
