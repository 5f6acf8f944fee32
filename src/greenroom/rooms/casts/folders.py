"""A folder of Markdown personas as a universe: which files are agents, and what each is called."""

import json
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from greenroom.core import limits
from greenroom.core.errors import Invalid
from greenroom.core.phrase import clip
from greenroom.core.records import Persona
from greenroom.rooms.casts import markdown
from greenroom.rooms.casts.naming import NAME_CHARS, Names, color_at
from greenroom.rooms.casts.previews import CastPreview, PersonaFolder, preview
from greenroom.rooms.universe import MOST_WARNINGS, Universe
from greenroom.rooms.universe.writing import write

SUFFIXES = (".md", ".markdown")
UNSEARCHED = {".git", ".github", "node_modules", "__MACOSX"}
# Also in other languages, as `README.zh-CN.md` is. `security-engineer.md` is a persona.
NO_PERSONA = re.compile(
    r"(?i:(readme|licen[cs]e|changelog|contributing|code[-_]of[-_]conduct)"
    r"([._-][a-z]{2}([_-][a-z]{2,4})?)?)|LICEN[CS]E-.*"
    r"|AGENTS|AUTHORS|CLAUDE|GEMINI|INSTALL|NOTICE|QUICKSTART|SECURITY|SKILL|SUPPORT|TODO"
)
NAMED_FILES = 3
# Left for what surrounds a persona's text: in its agent, and in the file.
AGENT_SPARE_CHARS, FILE_SPARE_BYTES = 4_000, 256
INDENT = 6


class _Warnings:
    """Files with the same fault share a line."""

    def __init__(self) -> None:
        self._paths: dict[str, list[str]] = defaultdict(list)

    def add(self, path: PurePosixPath, message: str) -> None:
        self._paths[message].append(clip(str(path), limits.NAME_CHARS.most))

    def lines(self) -> Iterator[str]:
        for message, paths in list(self._paths.items())[:MOST_WARNINGS]:
            more = f" and {len(paths) - NAMED_FILES} more" if len(paths) > NAMED_FILES else ""
            yield f"{', '.join(paths[:NAMED_FILES])}{more}: {message}"


def is_markdown(path: PurePosixPath) -> bool:
    hidden = path.name.startswith(".") or not UNSEARCHED.isdisjoint(path.parts)
    return path.suffix.lower() in SUFFIXES and not hidden


def read_folder(folder: PersonaFolder) -> CastPreview:
    limits.PERSONA_FILES.check(len(folder.files))
    warnings, names = _Warnings(), Names()
    cast: dict[PurePosixPath, Persona] = {}
    aliases = {}
    for path, text in _persona_files(folder, warnings):
        warn = partial(warnings.add, path)
        if len(cast) == limits.CAST_AGENTS.most:
            warn(f"skipped. {limits.CAST_AGENTS} Choose a subfolder.")
        elif (sheet := markdown.read(text, warn)).body or sheet.description:
            cast[path] = _persona(sheet, path, folder.name, names, warn)
            aliases[path] = sheet.aliases
        else:
            warn("skipped, as it describes nobody.")
    if not cast:
        hint = " ".join(warnings.lines()) or "Choose a folder with a .md file for each agent."
        raise Invalid("no_personas", "There is no persona in this folder.", hint)
    for place, (path, persona) in enumerate(cast.items()):
        persona.aliases = names.spare(aliases[path])
        persona.color = persona.color or color_at(place)
    world = Universe(clip(folder.name, NAME_CHARS), cast=list(cast.values()))
    _shorten(world, cast, warnings)
    return preview(write(world), list(warnings.lines()))


def _persona_files(
    folder: PersonaFolder, warnings: _Warnings
) -> Iterator[tuple[PurePosixPath, str]]:
    """Beside a `SOUL.md` are its agent's notes and memories, which are not for a room to read."""
    texts = {PurePosixPath(each.path.replace("\\", "/")): each.text for each in folder.files}
    paths = sorted(filter(is_markdown, texts), key=lambda path: str(path).lower())
    workspaces = {path.parent for path in paths if _is_soul(path)}
    for path in paths:
        if NO_PERSONA.fullmatch(path.stem):
            warnings.add(path, "skipped, as such a file is not a persona.")
        elif not _is_soul(path) and workspaces.intersection(path.parents):
            warnings.add(path, "skipped, as only the SOUL.md of a workspace is a persona.")
        elif (text := texts[path]) is None:
            warnings.add(path, "skipped, as it is not UTF-8 text. Save it as UTF-8.")
        else:
            yield path, text


def _is_soul(path: PurePosixPath) -> bool:
    return path.stem.lower() == "soul"


def _persona(
    sheet: markdown.Sheet, path: PurePosixPath, root: str, names: Names, warn: markdown.Warn
) -> Persona:
    stem, heading = path.stem, sheet.heading
    if _is_soul(path):
        path = path.parent
        stem = (path.name or root).removeprefix("workspace-")
        heading = "" if re.match(r"(?i)soul\b", heading) else heading
    wanted = sheet.name or heading or _spoken(stem) or "Agent"
    agent_id, name = names.claim(wanted, stem)
    if name != wanted:
        warn(f"“{wanted}” is taken, so this agent is called “{name}”.")
    groups = [each for each in path.parent.parts if each != "agents" and each[0] not in "./"]
    body = _cut(sheet.body, limits.PERSONA_CHARS.most - AGENT_SPARE_CHARS, _stored_size)
    if body != sheet.body:
        warn(f"the end was cut off. {limits.PERSONA_CHARS}")
    return Persona(
        id=agent_id,
        name=name,
        title=sheet.title,
        department=sheet.department or _spoken(groups[0] if groups else ""),
        duties=[sheet.description] if sheet.description else [],
        persona=body,
        avatar=sheet.emoji,
        color=sheet.color,
    )


def _spoken(file_name: str) -> str:
    words = clip(re.sub("[-_]", " ", file_name), NAME_CHARS)
    return words[:1].upper() + words[1:]


def _shorten(world: Universe, cast: dict[PurePosixPath, Persona], warnings: _Warnings) -> None:
    """Cut the longest personas to one length, at which the file is within its limit."""
    bare = [each.model_copy(update={"persona": ""}) for each in world.cast]
    around = len(write(replace(world, cast=bare)).encode()) + FILE_SPARE_BYTES * len(cast)
    sizes = [_written_size(each.persona) for each in world.cast]
    room = limits.UNIVERSE_BYTES.most - around
    share = _greatest(max(sizes), room, lambda most: sum(min(size, most) for size in sizes))
    for (path, persona), size in zip(cast.items(), sizes, strict=True):
        if size > share:
            persona.persona = _cut(persona.persona, share, _written_size)
            warnings.add(path, f"the end was cut off. {limits.UNIVERSE_BYTES} Choose a subfolder.")


def _stored_size(text: str) -> int:
    return len(json.dumps(text, ensure_ascii=False))


def _written_size(text: str) -> int:
    return len(text.encode()) + INDENT * text.count("\n")


def _cut(text: str, most: int, size: Callable[[str], int]) -> str:
    return text[: _greatest(min(len(text), most), most, lambda n: size(text[:n]))].rstrip()


def _greatest(top: int, most: int, size: Callable[[int], int]) -> int:
    """The greatest number up to `top` whose size is at most `most`."""
    return bisect_right(range(1, top + 1), most, key=size)
