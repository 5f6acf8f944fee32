"""Reads one of a file's `agents`."""

import re
from typing import get_args

from pydantic import ValidationError

from greenroom.core.actions import ACTION_TYPES
from greenroom.core.errors import first_complaint
from greenroom.core.phrase import clip
from greenroom.core.records import COLOR, ClassRole, Persona
from greenroom.rooms.universe.fields import Fields, Reader
from greenroom.rooms.universe.records import Post
from greenroom.rooms.yaml_nodes import Value, invalid

AGENT_KEYS = (
    "id name role rank traits capabilities constraints metadata persona aliases avatar color model "
    "classrole priority allowedactions voice type setup onlywhenaddressed isgenerated"
)
ROLE_KEYS = "title duties permissions department soultemplate"
CLASS_ROLE = "|".join(get_args(ClassRole))
FORMS = {
    "color": (COLOR, '"#2f7d5b", with the quotes'),
    "model": (r"local|[^:]+:.+", "`local` or `provider:model`"),
    "classrole": (CLASS_ROLE, "`teacher`, `assistant` or `student`"),
    "priority": ("[1-9]|10", "`7`, from 1 to 10"),
    "type": ("(?i:model|openclaw)", "`openclaw`; name any other agent with `setup`"),
}


def read_agent(read: Reader, value: Value) -> tuple[Persona, Post]:
    agent = read.fields(value, AGENT_KEYS)
    agent_id, name = read.text(agent, "id"), read.text(agent, "name")
    if not (agent_id or name):
        raise invalid(value.line, "this agent has neither an id nor a name.")
    role = agent.get("role")
    duty = read.fields(role, ROLE_KEYS) if role and role.text is None else {}
    try:
        persona = Persona(
            id=id_of(agent_id, name),
            name=name or agent_id,
            title=(role and role.text) or read.text(duty, "title"),
            department=read.text(duty, "department"),
            duties=read.texts(duty, "duties"),
            constraints=read.texts(agent, "constraints"),
            traits=_traits(read, agent),
            aliases=read.texts(agent, "aliases"),
            persona=read.text(agent, "persona"),
            avatar=read.text(agent, "avatar"),
            color=_formed(read, agent, "color"),
            model=_formed(read, agent, "model") or None,
            role=_class_role(read, agent),
            priority=int(_formed(read, agent, "priority") or 5),
            allowed_actions=_actions(read, agent),
            voice=read.text(agent, "voice"),
            is_generated=read.flag(agent, "isGenerated", default=False),
            only_when_addressed=read.flag(agent, "onlyWhenAddressed", default=False),
        )
    except ValidationError as error:
        raise invalid(value.line, first_complaint(error.errors())) from None
    return persona, Post(
        line=value.line,
        type=_formed(read, agent, "type").lower(),
        setup=read.text(agent, "setup"),
        rank=read.text(agent, "rank"),
        permissions=read.texts(duty, "permissions"),
        capabilities=read.texts(agent, "capabilities"),
    )


def id_of(given: str, name: str) -> str:
    return " ".join(given.split()) or "-".join(name.lower().split())


def _class_role(read: Reader, agent: Fields) -> ClassRole | None:
    """`role` is a job title in this format, but `role: teacher` is clear enough."""
    title = agent["role"].text if "role" in agent else None
    given = _formed(read, agent, "classrole") or (title or "").lower()
    return next((role for role in get_args(ClassRole) if role == given), None)


def _actions(read: Reader, agent: Fields) -> list[str] | None:
    if "allowedactions" not in agent:
        return None
    names = read.texts(agent, "allowedactions")
    for unknown in (name for name in names if name not in ACTION_TYPES):
        read.ignore(agent["allowedactions"], f"`{clip(unknown, 50)}` is not an action")
    return [name for name in names if name in ACTION_TYPES]


def _traits(read: Reader, agent: Fields) -> dict[str, float]:
    if "traits" not in agent:
        return {}
    if not agent["traits"].is_mapping:
        read.ignore(agent["traits"], "`traits` should give a number for each name")
    levels = {key.text: read.number(value, "a trait") for key, value in agent["traits"].pairs()}
    return {name: level for name, level in levels.items() if name and level is not None}


def _formed(read: Reader, fields: Fields, key: str) -> str:
    text, (pattern, example) = read.text(fields, key), FORMS[key]
    if text and not re.fullmatch(pattern, text):
        read.ignore(fields[key], f"`{key}` should be written like {example}")
        return ""
    return text
