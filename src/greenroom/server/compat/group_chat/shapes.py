"""Greenroom's records as 0.5 writes them: times in ISO 8601, and empty optional keys left out."""

from collections.abc import Sequence
from datetime import UTC, datetime
from operator import not_
from typing import Annotated, Literal, Self, TypeVar

from pydantic import ConfigDict, Field, PlainSerializer

from greenroom.core.callbacks import Status
from greenroom.core.records import Message, Mode, Persona
from greenroom.core.relations import Cause, Cluster, Graph, GraphEdge, GraphNode, Pair
from greenroom.core.wire import Text, Wire
from greenroom.rooms import addressing
from greenroom.rooms.transcripts import Snapshot
from greenroom.server.compat.group_chat.spec_room import SpecRoom

T = TypeVar("T")


def iso(milliseconds: int) -> str:
    """As JavaScript's `toISOString`."""
    moment = datetime.fromtimestamp(milliseconds / 1000, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


IsoTime = Annotated[int, PlainSerializer(iso)]
UnlessEmpty = Annotated[T, Field(exclude_if=not_)]


class Shape(Wire):
    """Of a reply."""

    model_config = ConfigDict(defer_build=True)  # Most servers never use these.


class GroupPost(Wire):
    content: Text


class GroupMode(Wire):
    mode: Mode


class GroupMessage(Shape):
    id: str
    role: Literal["user", "agent", "system"]
    content: str
    timestamp: IsoTime
    agent_id: UnlessEmpty[str | None] = None
    agent_name: UnlessEmpty[str | None] = None
    mentions: UnlessEmpty[list[str]] = []
    """The ids of the agents that a person mentions."""
    reply_to: UnlessEmpty[str | None] = None

    @classmethod
    def of(cls, message: Message, cast: Sequence[Persona]) -> Self:
        by_agent = message.role == "agent"
        return cls(
            id=message.id,
            role=message.role,
            content=message.text,
            timestamp=message.created_at,
            agent_id=message.agent_id if by_agent else None,
            agent_name=message.author if by_agent else None,
            mentions=_mentions(message.text, cast) if message.role == "user" else [],
            reply_to=message.reply_to or message.round_id,
        )


def _mentions(text: str, cast: Sequence[Persona]) -> list[str]:
    """In the text's order, except that `@all` gives the cast in its own."""
    called = addressing.mentioned(text, cast)
    if len(called) > 1 and len(by_name := addressing.as_mentioned(text, cast)) == len(called):
        called = by_name
    return [persona.id for persona in called]


class GroupAgent(Shape):
    id: str
    name: str
    role: str
    department: UnlessEmpty[str] = ""

    @classmethod
    def of(cls, persona: Persona) -> Self:
        return cls.model_validate(dict(persona) | {"role": persona.title})


class GroupParticipant(GroupAgent):
    traits: UnlessEmpty[dict[str, float]] = {}


class GroupConfig(Shape):
    name: str
    description: str
    type: str
    agents: list[GroupAgent]


class GroupState(Shape):
    id: str
    """The room's."""
    universe_id: str
    participants: list[GroupParticipant]
    messages: list[GroupMessage]
    status: Status
    created_at: IsoTime
    updated_at: IsoTime

    @classmethod
    def of(cls, snapshot: Snapshot, spec: SpecRoom) -> Self:
        room = snapshot.room
        return cls(
            id=room.id,
            universe_id=spec.universe_name,
            participants=[GroupParticipant.of(persona) for persona in room.cast],
            messages=[GroupMessage.of(message, room.cast) for message in snapshot.messages],
            status="processing" if snapshot.rounds else "idle",
            created_at=room.created_at,
            updated_at=room.updated_at,
        )


class GroupRound(Shape):
    responses: list[GroupMessage]
    session: GroupState


class GroupPage(Shape):
    messages: list[GroupMessage]
    page: int
    total: int
    has_more: bool


class GroupExport(Shape):
    exported: IsoTime
    universe: str
    participants: list[GroupParticipant]
    messages: list[GroupMessage]


class GroupNode(Shape, GraphNode):
    department: UnlessEmpty[str] = ""


class GroupGraph(Shape):
    nodes: list[GroupNode]
    edges: list[GraphEdge]
    clusters: list[Cluster]
    generated_at: IsoTime

    @classmethod
    def of(cls, graph: Graph) -> Self:
        return cls.model_validate(graph, from_attributes=True)


class GroupChange(Shape, Pair):
    timestamp: IsoTime
    type: Cause
    description: str
