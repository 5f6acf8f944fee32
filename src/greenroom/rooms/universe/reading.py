"""Reads a whole file."""

from greenroom.core import limits
from greenroom.core.phrase import clip
from greenroom.core.records import Persona
from greenroom.rooms import yaml_nodes
from greenroom.rooms.universe import unused
from greenroom.rooms.universe.agents import read_agent
from greenroom.rooms.universe.fields import Reader, entries
from greenroom.rooms.universe.records import Post, Ruler, Universe
from greenroom.rooms.universe.relationships import read_relationship
from greenroom.rooms.yaml_nodes import Value, invalid

# Part of the format, whether or not a room has a use for them.
TOP_KEYS = (
    "name title version description plan type ruler agents relationships metadata "
    "protocols governance resources evolution"
)
RULER_KEYS = "name title description permissions"


def parse(text: str) -> Universe:
    read, root = Reader(text), yaml_nodes.read(text)
    top = read.fields(root, TOP_KEYS)
    agents = top["agents"].items if "agents" in top else None
    if not agents:
        hint = "Add `agents:`, and under it a `- id:` and a `name:` for each."
        missing = invalid(top.get("agents", root).line, "there is no list of agents.", hint)
        raise yaml_nodes.mistyped(text) or missing
    cast, posts = _cast(read, agents)
    ids = {persona.id.lower() for persona in cast}
    ties = [read_relationship(read, each, ids) for each in entries(top, "relationships")]
    description = read.text(top, "description")
    limits.PERSONA_CHARS.check(len(description))
    unused.warn_of(read, top)
    return Universe(
        clip(read.text(top, "title") or read.text(top, "name"), limits.NAME_CHARS.most),
        description,
        cast,
        type=read.text(top, "type"),
        ruler=_ruler(read, top["ruler"]) if "ruler" in top else None,
        posts=posts,
        relationships=list(filter(None, ties)),
        plan=read.text(top, "plan"),
        warnings=read.warnings,
    )


def _cast(read: Reader, agents: list[Value]) -> tuple[list[Persona], dict[str, Post]]:
    limits.CAST_AGENTS.check(len(agents))
    cast: dict[str, Persona] = {}
    posts = {}
    for value in agents:
        persona, post = read_agent(read, value)
        if any(persona.name.lower() == each.name.lower() for each in cast.values()):
            read.warn(value, f"two agents are called “{persona.name}”. Mention them by id.")
        if cast.setdefault(persona.id.lower(), persona) is not persona:
            raise invalid(value.line, f"the id “{persona.id}” is used twice.")
        posts[persona.id] = post
    return list(cast.values()), posts


def _ruler(read: Reader, value: Value) -> Ruler:
    if not value.is_mapping:
        return Ruler(value.text or "")
    ruler = read.fields(value, RULER_KEYS)
    title = ", ".join(filter(None, (read.text(ruler, key) for key in ("name", "title"))))
    return Ruler(title, read.text(ruler, "description"), read.texts(ruler, "permissions"))
