"""An agent of a universe as OpenClaw's SOUL.md."""

from collections.abc import Iterable, Iterator

from greenroom.core.records import Persona
from greenroom.rooms import prompts
from greenroom.rooms.universe import Universe


def soul(world: Universe, persona: Persona) -> str:
    post, ruler = world.posts[persona.id], world.ruler
    standing = {"Role": persona.title, "Department": persona.department, "Rank": post.rank}
    traits = (f"{name}: {value:g} of 1" for name, value in persona.traits.items())
    sections = {
        "Identity": [f"You are {persona.name}.", _pairs(standing), persona.persona],
        "Ruler": ruler
        and [
            f"The person you answer to{ruler.title and f': {ruler.title}'}.",
            ruler.description,
            _pairs({"Their permissions": ", ".join(ruler.permissions)}),
        ],
        "Duties": [_listed(persona.duties)],
        "Permissions": [_listed(post.permissions)],
        "Traits": [_listed(traits)],
        "Relationships": [_listed(dict.fromkeys(_relationships(world, persona)))],
        "Constraints": [_listed(persona.constraints)],
        "Skills": [_listed(post.capabilities)],
        "Organisation": [
            world.description,
            _pairs({"Name": world.name, "Type": world.type, "Members": _members(world)}),
        ],
    }
    blocks = [f"# {persona.name}"]
    for heading, parts in sections.items():
        if written := list(filter(None, parts or ())):
            blocks += [f"## {heading}", *written]
    return "\n\n".join(blocks) + "\n"


def _relationships(world: Universe, persona: Persona) -> Iterator[str]:
    names = {each.id.lower(): each.name for each in world.cast} | {persona.id.lower(): "you"}
    for tie in world.relationships:
        if persona.id.lower() in (tie.source, tie.target):
            ends = (names.get(end, "the ruler") for end in (tie.source, tie.target))
            yield " → ".join(ends) + (tie.type and f": {tie.type}")


def _members(world: Universe) -> str:
    return "; ".join(map(prompts.introduction, world.cast))


def _pairs(pairs: dict[str, str]) -> str:
    return _listed(f"{label}: {value}" for label, value in pairs.items() if value)


def _listed(items: Iterable[str]) -> str:
    return "\n".join("- " + item.replace("\n", "\n  ") for item in items)
