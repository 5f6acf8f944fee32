"""Reads a cast from a `universe.yaml`.

Published files break their own schema, so whatever can be left out is, with a warning. Only what
would leave the cast in doubt is an error.
"""

import math
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from pydantic import ValidationError

from greenroom.core import limits
from greenroom.core.actions import ACTION_TYPES
from greenroom.core.errors import GreenroomError, Invalid, first_complaint
from greenroom.core.files import read_text
from greenroom.core.ids import derived_id
from greenroom.core.phrase import clip
from greenroom.core.records import COLOR, ClassRole, Persona
from greenroom.core.requests import NewRoom
from greenroom.rooms import yaml_nodes
from greenroom.rooms.yaml_nodes import Value, invalid

Fields = dict[str, Value]

# Part of the format, whether or not a room has a use for them.
TOP_KEYS = (
    "name version description type ruler agents relationships metadata "
    "protocols governance resources evolution"
)
AGENT_KEYS = (
    "id name role rank traits capabilities constraints metadata persona aliases avatar color model "
    "classrole priority allowedactions voice type setup"
)
ROLE_KEYS = "title duties permissions department soultemplate"
RULER_KEYS = "name title description permissions"
RELATIONSHIP_KEYS = "from to type weight mutable metadata"
# What published files call the person in a relationship.
PERSON_IDS = {"user", "ruler"}
CLASS_ROLE = "|".join(get_args(ClassRole))
FORMS = {
    "color": (COLOR, '"#2f7d5b", with the quotes'),
    "model": (r"local|[^:]+:.+", "`local` or `provider:model`"),
    "classrole": (CLASS_ROLE, "`teacher`, `assistant` or `student`"),
    "priority": ("[1-9]|10", "`7`, from 1 to 10"),
    "type": ("(?i:model|openclaw)", "`openclaw`; name any other agent with `setup`"),
}
MOST_WARNINGS = 50


@dataclass(frozen=True)
class Post:
    """What the file says of an agent beyond its persona. It never holds anything to run."""

    line: int = field(compare=False)
    type: str
    setup: str
    """The name or id of an agent that the owner has set up."""
    rank: str
    permissions: list[str]
    capabilities: list[str]


@dataclass(frozen=True)
class Ruler:
    """The person."""

    title: str
    description: str = ""
    permissions: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Relationship:
    source: str
    target: str
    type: str
    weight: float | None = None
    mutable: bool = True
    dimensions: dict[str, tuple[float, float | None]] = field(default_factory=dict, hash=False)
    """Values, each with its confidence if that is given, in place of the type's."""


@dataclass
class Universe:
    name: str = ""
    description: str = ""
    cast: list[Persona] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    type: str = ""
    ruler: Ruler | None = None
    posts: dict[str, Post] = field(default_factory=dict)
    """By agent id."""
    relationships: list[Relationship] = field(default_factory=list)


def parse(text: str) -> Universe:
    return _Reader(text).read(yaml_nodes.read(text))


def load(spec: Path) -> tuple[str, Universe]:
    text = read_text(spec, limits.UNIVERSE_BYTES)
    try:
        return text, parse(text)
    except GreenroomError as error:
        raise Invalid(error.code, f"{spec}: {error.message}", error.hint) from None


def spec_here() -> Path | None:
    return next((p for p in map(Path, ("universe.yaml", "universe.yml")) if p.is_file()), None)


def room_for(spec: Path) -> NewRoom:
    """The same file opens the same room, also after it was edited. A broken one raises here."""
    text, _ = load(spec)
    return NewRoom(universe=text, key=f"spec:{derived_id(os.path.normcase(spec.resolve()))}")


class _Reader:
    def __init__(self, text: str) -> None:
        self._source = text
        self._warnings: list[str] = []
        self._posts: dict[str, Post] = {}

    def read(self, root: Value) -> Universe:
        top = self._fields(root, TOP_KEYS)
        agents = top["agents"].items if "agents" in top else None
        if not agents:
            hint = "Add `agents:`, and under it a `- id:` and a `name:` for each."
            missing = invalid(top.get("agents", root).line, "there is no list of agents.", hint)
            raise yaml_nodes.mistyped(self._source) or missing
        limits.CAST_AGENTS.check(len(agents))
        cast: dict[str, Persona] = {}
        for value in agents:
            persona = self._agent(value)
            if any(persona.name.lower() == each.name.lower() for each in cast.values()):
                doubt = f"two agents are called “{persona.name}”. Mention them by id."
                self._warnings.append(f"Line {value.line}: {doubt}")
            if cast.setdefault(persona.id.lower(), persona) is not persona:
                raise invalid(value.line, f"the id “{persona.id}” is used twice.")
        ties = [self._relationship(each, set(cast)) for each in self._list(top, "relationships")]
        name, description = self._text(top, "name"), self._text(top, "description")
        limits.PERSONA_CHARS.check(len(description))
        name = clip(name, limits.NAME_CHARS.most)
        return Universe(
            name,
            description,
            list(cast.values()),
            type=self._text(top, "type"),
            ruler=self._ruler(top["ruler"]) if "ruler" in top else None,
            posts=self._posts,
            relationships=ties,
            warnings=self._warnings[:MOST_WARNINGS],
        )

    def _ruler(self, value: Value) -> Ruler:
        if not value.is_mapping:
            return Ruler(value.text or "")
        ruler = self._fields(value, RULER_KEYS)
        title = ", ".join(filter(None, (self._text(ruler, key) for key in ("name", "title"))))
        return Ruler(title, self._text(ruler, "description"), self._texts(ruler, "permissions"))

    def _agent(self, value: Value) -> Persona:
        agent = self._fields(value, AGENT_KEYS)
        agent_id, name = self._text(agent, "id"), self._text(agent, "name")
        if not (agent_id or name):
            raise invalid(value.line, "this agent has neither an id nor a name.")
        role = agent.get("role")
        duty = self._fields(role, ROLE_KEYS) if role and role.text is None else {}
        try:
            persona = Persona(
                id=agent_id or "-".join(name.lower().split()),
                name=name or agent_id,
                title=(role and role.text) or self._text(duty, "title"),
                department=self._text(duty, "department"),
                duties=self._texts(duty, "duties"),
                constraints=self._texts(agent, "constraints"),
                traits=self._traits(agent),
                aliases=self._texts(agent, "aliases"),
                persona=self._text(agent, "persona"),
                avatar=self._text(agent, "avatar"),
                color=self._formed(agent, "color"),
                model=self._formed(agent, "model") or None,
                role=self._class_role(agent),
                priority=int(self._formed(agent, "priority") or 5),
                allowed_actions=self._actions(agent),
                voice=self._text(agent, "voice"),
            )
        except ValidationError as error:
            raise invalid(value.line, first_complaint(error.errors())) from None
        self._posts[persona.id] = Post(
            line=value.line,
            type=self._formed(agent, "type").lower(),
            setup=self._text(agent, "setup"),
            rank=self._text(agent, "rank"),
            permissions=self._texts(duty, "permissions"),
            capabilities=self._texts(agent, "capabilities"),
        )
        return persona

    def _class_role(self, agent: Fields) -> ClassRole | None:
        """`role` is a job title in this format, but `role: teacher` is clear enough."""
        title = agent["role"].text if "role" in agent else None
        given = self._formed(agent, "classrole") or (title or "").lower()
        return next((role for role in get_args(ClassRole) if role == given), None)

    def _actions(self, agent: Fields) -> list[str] | None:
        if "allowedactions" not in agent:
            return None
        names = self._texts(agent, "allowedactions")
        for unknown in (name for name in names if name not in ACTION_TYPES):
            self._ignore(agent["allowedactions"], f"`{clip(unknown, 50)}` is not an action")
        return [name for name in names if name in ACTION_TYPES]

    def _relationship(self, value: Value, ids: set[str]) -> Relationship:
        fields = self._fields(value, RELATIONSHIP_KEYS)
        for end in ("from", "to"):
            agent_id = self._text(fields, end)
            if agent_id.lower() not in ids | PERSON_IDS:
                message = f"the relationship's `{end}` is “{clip(agent_id, 50)}”, no agent's id."
                raise invalid(fields.get(end, value).line, message)
        source, target = self._text(fields, "from").lower(), self._text(fields, "to").lower()
        return Relationship(source, target, self._text(fields, "type"))

    def _traits(self, agent: Fields) -> dict[str, float]:
        traits = {}
        if "traits" in agent and not agent["traits"].is_mapping:
            self._ignore(agent["traits"], "`traits` should give a number for each name")
        for name, value in agent["traits"].pairs() if "traits" in agent else ():
            try:
                level = float(value.text or "")
            except ValueError:
                level = math.nan
            if name.text and 0 <= level <= 1:
                traits[name.text] = level
            else:
                self._ignore(value, "a trait should be a number from 0 to 1")
        return traits

    def _fields(self, value: Value, known: str) -> Fields:
        """A mapping's values by key, in lower case, without the empty ones."""
        if not value.is_mapping:
            misshapen = invalid(value.line, "expected `key: value` lines here.")
            raise yaml_nodes.mistyped(self._source) or misshapen
        fields = {}
        for key, item in value.pairs():
            name = (key.text or "").lower()
            if name not in known.split():
                self._ignore(key, f"`{clip(name, 50)}` is not a known key")
            elif item.text != "":
                if name in fields and name in ("agents", "id"):
                    raise invalid(key.line, f"`{name}` is given twice.", "Is a `-` missing?")
                fields[name] = item
        return fields

    def _text(self, fields: Fields, key: str) -> str:
        if key in fields and fields[key].text is None:
            self._ignore(fields[key], f"`{key}` should be text")
        return (fields[key].text or "") if key in fields else ""

    def _formed(self, fields: Fields, key: str) -> str:
        text, (pattern, example) = self._text(fields, key), FORMS[key]
        if text and not re.fullmatch(pattern, text):
            self._ignore(fields[key], f"`{key}` should be written like {example}")
            return ""
        return text

    def _list(self, fields: Fields, key: str) -> list[Value]:
        """One value without its dash is a list of one."""
        if key not in fields:
            return []
        items = fields[key].items
        return [fields[key]] if items is None else items

    def _texts(self, fields: Fields, key: str) -> list[str]:
        texts = []
        for item in self._list(fields, key):
            # YAML takes an unquoted `- Tone: calm` for a mapping.
            pairs = [f"{k.text}: {v.text}" for k, v in item.pairs() if k.text and v.text]
            if found := [item.text] if item.text else pairs:
                texts += found
            else:
                self._ignore(item, f"each of `{key}` should be text")
        return texts

    def _ignore(self, value: Value, why: str) -> None:
        self._warnings.append(f"Line {value.line}: {why}, and was ignored.")
