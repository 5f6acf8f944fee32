"""Who plays a universe's agents: a model, OpenClaw, or an agent that the owner has set up."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from greenroom.agents.external import openclaw
from greenroom.agents.external.openclaw import installation
from greenroom.agents.external.openclaw.registry import Registry
from greenroom.core import limits
from greenroom.core.errors import Invalid
from greenroom.core.ids import new_id
from greenroom.core.phrase import clip
from greenroom.core.records import Persona
from greenroom.core.setups import AgentSetup, cast_as
from greenroom.rooms.universe import Post, Universe
from greenroom.store import setups
from greenroom.store.database import Transaction

NO_OPENCLAW_ID = "an OpenClaw agent's id has only letters, digits, `-` and `_`"


def with_workspaces(world: Universe, openclaw_dir: Path) -> Universe:
    """An agent that the file leaves open is OpenClaw's if it has a workspace there."""
    folder = installation.state_dir(openclaw_dir)
    try:
        registry = Registry(folder)
    except Invalid as error:
        return replace(world, warnings=[*world.warnings, str(error)])
    posts = dict(world.posts)
    for name, post in world.posts.items():
        agent_id = installation.agent_id(name)
        if agent_id and not post.type and registry.workspace(agent_id).is_dir():
            posts[name] = replace(post, type=openclaw.TYPE)
    return replace(world, posts=posts)


def with_setups(tx: Transaction, world: Universe) -> Universe:
    """It adds the setups that OpenClaw's agents lack, and no other kind."""
    known, cast, warnings = setups.every(tx), [], list(world.warnings)
    for persona in world.cast:
        post = world.posts.get(persona.id)
        if post and post.setup:
            persona = _named(persona, post, known, warnings)
        elif post and post.type == openclaw.TYPE:
            if agent_id := installation.agent_id(persona.id):
                persona = cast_as(_of_openclaw(tx, known, agent_id, persona.name), persona)
            else:
                warnings.append(f"Line {post.line}: {NO_OPENCLAW_ID}, so a model plays this one.")
        cast.append(persona)
    return replace(world, cast=cast, warnings=warnings)


def renewed(cast: Sequence[Persona], world: Universe) -> list[Persona]:
    """A room's own cast, with the setups that its unchanged file now leads to."""
    parts = {each.id: {"setup": each.setup, "type": each.type} for each in world.cast if each.setup}
    return [each.model_copy(update=parts.get(each.id)) for each in cast]


def _named(
    persona: Persona, post: Post, known: Sequence[AgentSetup], warnings: list[str]
) -> Persona:
    found = [each for each in known if each.id == post.setup]
    found = found or [each for each in known if each.name.lower() == post.setup.lower()]
    if len(found) == 1:
        return cast_as(found[0], persona)
    name = clip(post.setup, limits.NAME_CHARS.most)
    if found:
        problem = f"several agents are called “{name}”. Rename one on the Agents page"
    else:
        problem = f"no agent “{name}” is set up. Add it on the Agents page"
    warnings.append(f"Line {post.line}: {problem}, and load this file again.")
    # It stays silent, since a model in its place would pass for it.
    return persona.model_copy(update={"setup": name, "type": "external"})


def _of_openclaw(tx: Transaction, known: Sequence[AgentSetup], agent: str, name: str) -> AgentSetup:
    for each in known:
        if (each.type, each.agent.lower(), each.worker) == (openclaw.TYPE, agent, None):
            return each
    setups.save(tx, setup := AgentSetup(id=new_id(), name=name, type=openclaw.TYPE, agent=agent))
    return setup
