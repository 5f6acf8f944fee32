"""What a tool is, and which room a call means."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, ValidationError
from pydantic.alias_generators import to_camel
from pydantic.json_schema import GenerateJsonSchema

from greenroom.access.permissions import OWNER_ID, Right, roles
from greenroom.app import App
from greenroom.core import limits
from greenroom.core.errors import Forbidden, Invalid, first_complaint
from greenroom.core.events import ApprovalChanged, ArtifactChanged, ArtifactDeleted, Done
from greenroom.core.requests import NewRoom
from greenroom.core.wire import Json, Text, Wire
from greenroom.server.mcp.callers import Caller
from greenroom.store import rooms
from greenroom.store.database import Transaction
from greenroom.studio import artifacts

Shape = TypeVar("Shape", bound=BaseModel)

OWN_ROOM = NewRoom(name="MCP", key="name:MCP", existing=True)
# Clients commonly give a call a minute.
USUAL_WAIT = 45
Seconds = Annotated[
    float,
    Field(ge=0, le=limits.MCP_WAIT_SECONDS.most, description="The most seconds to wait for."),
]
_MILESTONES = (Done, ApprovalChanged, ArtifactChanged, ArtifactDeleted)


def read_only(hint: str) -> Forbidden:
    return Forbidden("read_only", "You are in plan mode, and may change nothing.", hint)


class Terse(GenerateJsonSchema):
    """Every schema costs an agent tokens at each step, and a title only repeats its name."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


class InRoom(Wire):
    room_id: Text | None = Field(
        None, description="From room_list. By default the artifact's room, or the room “MCP”."
    )


@dataclass(frozen=True)
class Call:
    app: App
    caller: Caller
    arguments: Json

    def parsed(self, shape: type[Shape]) -> Shape:
        try:
            return shape.model_validate(self.arguments)
        except ValidationError as error:
            raise Invalid("invalid_arguments", first_complaint(error.errors())) from None

    async def room(self, artifact_id: str | None = None, *, making: bool = False) -> str:
        """The owner's default is a room of its own: in a guessed one, guests might be reading."""
        person = self.caller.person

        def usual(tx: Transaction) -> str | None:
            if artifact_id:
                return artifacts.reach(tx, person, artifact_id, Right.READ)[0].room_id
            if person.id == OWNER_ID:
                known = rooms.by_key(tx, OWN_ROOM.key or "")
                return known[0] if known and not making else None
            theirs = list(roles(tx, person))
            return theirs[0] if len(theirs) == 1 else None

        named = self.parsed(InRoom).room_id or person.room_id
        if room_id := named or await self.app.db.run(usual):
            return room_id
        if making and person.id == OWNER_ID:
            return (await self.app.rooms.create(person, OWN_ROOM)).id
        raise Invalid("which_room", "Which room is meant?", "Give a roomId from room_list.")

    async def wait(self, room_id: str, seconds: float, over: Callable[[], Awaitable[bool]]) -> None:
        """Until it is `over`, or the time is."""
        following = self.app.conversation.follow(self.caller.person, room_id)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), aclosing(following) as batches:
                async for batch in batches:
                    telling = not batch or any(isinstance(e.event, _MILESTONES) for e in batch)
                    if telling and await over():
                        return


@dataclass(frozen=True, kw_only=True)
class Tool:
    name: str
    description: str
    shapes: tuple[type[BaseModel], ...] = ()
    """Its arguments are the fields of all of these."""
    run: Callable[[Call], Awaitable[object]]
    needs: Right = Right.READ
    reads: bool = False
    """It changes nothing."""

    @cached_property
    def schema(self) -> Json:
        """One plain object: clients refuse `allOf` and `$ref` at the top."""
        whole: dict[str, Any] = {"properties": {}, "required": [], "$defs": {}}
        for shape in self.shapes:
            schema = shape.model_json_schema(schema_generator=Terse)
            whole["$defs"] |= schema.get("$defs", {})
            if "$ref" in schema:
                schema = schema["$defs"][schema["$ref"].rpartition("/")[2]]
            whole["properties"] |= schema.get("properties", {})
            whole["required"] += schema.get("required", [])
        given = {key: value for key, value in whole.items() if value or key == "properties"}
        return {"type": "object", **given}

    def check(self, arguments: Json) -> None:
        """A mistyped `artifactId` would otherwise change some other artifact."""
        known = self.schema["properties"]
        if any(shape.model_config.get("extra") == "allow" for shape in self.shapes):
            return
        for name in arguments:
            if name not in known and to_camel(name) not in known:
                hint = f"It takes: {', '.join(known) or 'no arguments'}."
                raise Invalid("invalid_arguments", f"There is no argument “{name[:50]}”.", hint)
