"""Skills: instructions of which an agent sees only the description, until it loads one."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import yaml

from greenroom.core import limits
from greenroom.core.errors import GreenroomError, Invalid
from greenroom.core.files import read_text
from greenroom.studio.vertical import Skill

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)(.*)", re.DOTALL)


class Skills:
    """The verticals' skills, and the owner's: `<folder>/<name>/SKILL.md`, read as they change."""

    def __init__(self, folder: Path, built_in: Iterable[Skill]) -> None:
        self.folder = folder
        self._built_in = list(built_in)

    def survey(self) -> tuple[dict[str, Skill], list[str]]:
        """The skills by name, and why any file was left out."""
        skills, problems = {skill.name: skill for skill in self._built_in}, []
        for path in sorted(self.folder.glob("*/*")):
            if path.name.lower() == "skill.md":
                try:
                    skill = _read(path, path.stat().st_mtime_ns)
                    skills[skill.name] = skill
                except (GreenroomError, OSError) as error:
                    problems.append(f"{path.parent.name}/{path.name}: {error}")
        return skills, problems

    def all(self) -> dict[str, Skill]:
        return self.survey()[0]


@lru_cache(maxsize=1024)
def _read(path: Path, _modified: int) -> Skill:
    found = FRONT_MATTER.fullmatch(read_text(path, limits.SKILL_BYTES))
    try:
        head = yaml.load(found[1], yaml.BaseLoader) if found else None
    except (yaml.YAMLError, RecursionError):
        raise Invalid("invalid_skill", "Its front matter is not valid YAML.") from None
    fields = head.items() if isinstance(head, dict) else ()
    text = {key.lower(): value.strip() for key, value in fields if isinstance(value, str)}
    if not found or not text.get("description"):
        hint = "Begin it with `name:` and `description:` between two `---` lines."
        raise Invalid("invalid_skill", "It has no description.", hint)
    return Skill(text.get("name") or path.parent.name, text["description"], found[2].strip())
