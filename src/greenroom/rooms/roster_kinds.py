"""The types of agent, and which of their programs are here. It only looks, and runs none."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from greenroom.agents.external.adapter import AgentKind, SetupField
from greenroom.agents.external.adapters import kind_of, kinds
from greenroom.agents.programs import located
from greenroom.core.errors import AgentFailed, GreenroomError, Problem
from greenroom.core.setups import REMOTE_TYPES, AgentSetup
from greenroom.core.wire import Wire
from greenroom.rooms import roster_folders

LOOKS = {
    "claude": ("✳️", "#d9652f"),
    "codex": ("🌀", "#3b7dd8"),
    "opencode": ("🧱", "#6b7a8f"),
    "openclaw": ("🦞", "#d2588f"),
    "codebuddy": ("🐱", "#8a63d2"),
    "cursor": ("🖱️", "#2496a8"),
    "http": ("🌐", "#2496a8"),
    "a2a": ("🛰️", "#8a63d2"),
}
PLAIN_LOOK = "🔌", "#c2921a"


class KindInfo(Wire):
    name: str
    title: str
    family: str
    """Types that reach the same agent share it: `claude` for `claude-code` and `claude-acp`."""
    avatar: str
    color: str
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
    avatar="🧰",
    color="#2f8f68",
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


def look_of(name: str) -> tuple[str, str]:
    """An emoji and a colour."""
    if name == MODEL.name:
        return MODEL.avatar, MODEL.color
    return LOOKS.get(family_of(name), PLAIN_LOOK)


def lack(setup: AgentSetup, environment: Mapping[str, str]) -> Problem | None:
    """What an agent of this machine needs, and is not there."""
    try:
        kind = get(setup.type)
        if setup.folder:
            roster_folders.checked(setup.folder)
        programs = setup.command[:1] or kind.programs
        if programs and not _which(programs, environment, setup.folder):
            located(programs[:1], setup.folder, environment, kind.install)
    except GreenroomError as error:
        return error.problem
    return None


def _which(programs: Sequence[str], environment: Mapping[str, str], folder: str = "") -> str | None:
    for program in programs:
        with suppress(AgentFailed, OSError):
            return located([program], folder, environment)[-1]
    return None


def _info(kind: AgentKind, found: str | None = None) -> KindInfo:
    avatar, color = look_of(kind.name)
    return KindInfo(
        avatar=avatar,
        color=color,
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
