"""The tools of a model agent. The studio's are fixed: a new vertical adds none."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeVar

from pydantic import BaseModel, Field, ValidationError

from greenroom.access.permissions import Right
from greenroom.agents.protocol import Backstage, Turn
from greenroom.core.errors import Invalid, first_complaint
from greenroom.core.ids import derived_id
from greenroom.core.records import Delegate, Person
from greenroom.core.requests import NewArtifact
from greenroom.core.steps import Step, StepKind
from greenroom.core.wire import Text, Wire
from greenroom.models.llm import ToolSpec
from greenroom.studio.protocol import METHODS, NoParams, StudioRequest

Params = TypeVar("Params", bound=BaseModel)


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    params: type[Wire]
    run: Callable[[Backstage, Turn, Any], Awaitable[object]]
    needs: Right = Right.READ
    """It is offered only when the asker has this right."""

    @cached_property
    def spec(self) -> ToolSpec:
        return ToolSpec(self.name, self.description, self.params.model_json_schema())


@dataclass(frozen=True)
class Offer:
    """A tool of any kind, bound to one turn."""

    spec: ToolSpec
    use: Callable[[Step, str], Awaitable[tuple[Step, str]]]
    """From a call's step and its arguments, to the finished step and the model's result."""
    kind: StepKind = "other"


def parse_arguments(params: type[Params], text: str) -> Params:
    try:
        return params.model_validate_json(text or "{}")
    except ValidationError as error:
        raise Invalid("invalid_arguments", first_complaint(error.errors())) from None


class OnArtifact(Wire):
    artifact_id: Text | None = Field(None, description="By default, the one that is open.")
    base_version: int | None = Field(None, description="Refuse a change if the version differs.")


class Remember(Wire):
    text: Text


class Forget(Wire):
    note_id: Text


class LoadSkill(Wire):
    name: Text


async def _create(backstage: Backstage, turn: Turn, order: NewArtifact) -> object:
    same_again = derived_id(turn.id, order.model_dump_json())
    return await backstage.studio.create(_hand(turn), turn.room_id, order, same_again)


async def _list(backstage: Backstage, turn: Turn, _: NoParams) -> object:
    kinds = {each.manifest.name: each.manifest.summary["en"] for each in backstage.studio.verticals}
    artifacts = await backstage.studio.of_room(turn.asker, turn.room_id)
    return {"artifacts": artifacts, "verticals": kinds}


async def _protocol(method: str, backstage: Backstage, turn: Turn, params: OnArtifact) -> object:
    studio, selection = backstage.studio, turn.cue.selection
    artifact = await studio.pick(turn.asker, turn.room_id, params.artifact_id, selection)
    request = StudioRequest(
        method=method,
        params=params.model_dump(exclude=set(OnArtifact.model_fields)),
        base_version=params.base_version,
    )
    response = await studio.call(_hand(turn), artifact.id, request)
    if error := response.error:
        raise Invalid(error.code, error.message, error.hint)
    return response.result


async def _remember(backstage: Backstage, turn: Turn, params: Remember) -> object:
    return await backstage.memory.remember(turn.asker, turn.room_id, turn.persona.id, params.text)


async def _forget(backstage: Backstage, turn: Turn, params: Forget) -> object:
    await backstage.memory.forget(turn.asker, turn.room_id, params.note_id)
    return "Forgotten."


async def _load_skill(backstage: Backstage, turn: Turn, params: LoadSkill) -> object:
    skills = backstage.skills.all()
    if params.name not in skills:
        raise Invalid("no_such_skill", "There is no such skill.", f"Use: {', '.join(skills)}.")
    return skills[params.name].instructions


def _hand(turn: Turn) -> Person:
    """The asker's rights, under the agent's name in the artifact's history."""
    return Delegate(id=turn.asker.id, name=turn.persona.name, role=turn.asker.role)


def _studio(name: str, method: str, description: str, needs: Right = Right.READ) -> Tool:
    bases: tuple[type[Wire], ...] = OnArtifact, METHODS[method].params
    params = type(name, bases, {})
    return Tool(name, description, params, partial(_protocol, method), needs)


TOOLS = (
    Tool(
        "studio_create",
        "Put a new artifact on the stage. With a brief it is built in the background: "
        "tell the person that it is coming, and do not wait for it.",
        NewArtifact,
        _create,
        Right.BUILD,
    ),
    Tool("studio_list", "List the room's artifacts, and the kinds there are.", NoParams, _list),
    _studio("studio_get_state", "getState", "An artifact's version, parts and operations."),
    _studio("studio_get_document", "getDocument", "An artifact's whole document, as JSON."),
    _studio("studio_get_schema", "getSchema", "The model of the data an artifact collects."),
    _studio("studio_validate", "validate", "An artifact's flaws, with hints for repairing them."),
    _studio("studio_get_renderer", "getRenderer", "An artifact's custom HTML renderer, if any."),
    _studio("studio_invoke", "invoke", "Run one of the operations that the state lists."),
    _studio("studio_apply_edit", "applyEdit", "Change a document by JSON patch.", Right.BUILD),
    _studio("studio_set_document", "setDocument", "Replace a whole document.", Right.BUILD),
    _studio(
        "studio_set_renderer",
        "setRenderer",
        "Give an artifact its own look: one HTML page, with no network, that draws the JSON in "
        '<script id="agentaily-doc" type="application/json">.',
        Right.BUILD,
    ),
    Tool(
        "remember", "Keep a short note for later conversations.", Remember, _remember, Right.STEER
    ),
    Tool("forget", "Delete one of your notes.", Forget, _forget, Right.STEER),
    Tool("load_skill", "Read the instructions of a listed skill.", LoadSkill, _load_skill),
)
