"""Writes a universe as a file that reads back the same, and fits the format's schema if it can."""

import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Iterator

from greenroom.core.records import Persona
from greenroom.rooms import yaml_nodes, yaml_text
from greenroom.rooms.universe import unused
from greenroom.rooms.universe.agents import id_of
from greenroom.rooms.universe.fields import Fields, entries
from greenroom.rooms.universe.records import Post, Relationship, Universe
from greenroom.rooms.yaml_text import Inline

Entry = dict[str, object]

# What Greenroom adds to the format's agents, by the fields of `Persona`.
_ADDED = (
    "aliases avatar color model role priority allowed_actions voice "
    "only_when_addressed is_generated persona"
)


def slug(name: str) -> str:
    """As the format's ids and names are spelled. It is empty for a name in Chinese."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
    return "-".join(re.findall("[a-z0-9]+", unaccented.lower()))


def write(world: Universe, original: str | None = None) -> str:
    """Whatever a room has no use for is carried over from the `original` file, unknown keys not."""
    top = yaml_nodes.read(original).by_key() if original else {}
    agents = dict(_agents_of(top))
    spelled = slug(world.name)
    name = (spelled if spelled == world.name else slug(_text(top, "name")) or spelled) or "cast"
    head: Entry = {"name": name, **_given(title="" if world.name == name else world.name)}
    head |= {"version": "0.1.0", "description": world.description, "type": "hybrid"}
    head |= _given(plan=world.plan) | _kept(top, "version", "type", "ruler", "metadata")
    cast = [_agent(each, world.posts.get(each.id), agents.get(each.id, {})) for each in world.cast]
    ties = list(_relationships(world, top))
    rest = unused.neutral() | _kept(top, *unused.SECTIONS)
    return yaml_text.write({**head, "agents": cast, "relationships": ties, **rest})


def _agents_of(top: Fields) -> Iterator[tuple[str, Fields]]:
    for agent in (value.by_key() for value in entries(top, "agents")):
        yield id_of(_text(agent, "id"), _text(agent, "name")), agent


def _agent(persona: Persona, post: Post | None, before: Fields) -> Entry:
    role: Entry = {"title": persona.title, **_given(department=persona.department)}
    role |= {"duties": persona.duties, "permissions": []}
    role |= _kept(
        before["role"].by_key() if "role" in before else {}, "permissions", "soulTemplate"
    )
    added = persona.model_dump(include=set(_ADDED.split()), exclude_defaults=True)
    return {
        "id": persona.id,
        "name": persona.name,
        "role": role,
        **(_given(type=post.type, setup=post.setup) if post else {}),
        **_kept(before, "rank", "capabilities", "metadata"),
        **_given(traits=Inline(persona.traits), constraints=persona.constraints),
        **{"classRole" if key == "role" else key: value for key, value in added.items()},
    }


def _relationships(world: Universe, top: Fields) -> Iterator[Entry]:
    """Types change, so each takes the metadata of the one that had its place in its pair."""
    ids = {persona.id.lower(): persona.id for persona in world.cast}
    before: dict[tuple[str, str], deque[Fields]] = defaultdict(deque)
    for fields in (value.by_key() for value in entries(top, "relationships")):
        before[_text(fields, "from").lower(), _text(fields, "to").lower()].append(fields)
    for tie in world.relationships:
        source, target = tie.source.lower(), tie.target.lower()
        earlier = before[source, target]
        yield {
            "from": ids.get(source, source),
            "to": ids.get(target, target),
            **_given(type=tie.type, dimensions=_dimensions(tie)),
            **({} if tie.weight is None else {"weight": tie.weight}),
            **({} if tie.mutable else {"mutable": False}),
            **_kept(earlier.popleft() if earlier else {}, "metadata"),
        }


def _dimensions(tie: Relationship) -> object:
    """The short form holds no confidence, and a `type` in it would pass for the long form."""
    given = tie.dimensions.items()
    if all(sure is None and name.lower() != "type" for name, (_, sure) in given):
        return Inline({name: value for name, (value, _) in given})
    return [
        Inline(type=name, value=value, **({} if sure is None else {"confidence": sure}))
        for name, (value, sure) in given
    ]


def _text(fields: Fields, key: str) -> str:
    return (fields[key].text or "") if key in fields else ""


def _kept(fields: Fields, *keys: str) -> Fields:
    return {key: fields[key.lower()] for key in keys if key.lower() in fields}


def _given(**values: object) -> Entry:
    return {key: value for key, value in values.items() if value}
