"""Setups as people see them: with a status, and without their secrets."""

from collections.abc import Mapping, Sequence
from typing import Literal

from greenroom.agents.external.adapter import Checkup
from greenroom.core.errors import Problem
from greenroom.core.records import Room
from greenroom.core.setups import AgentSetup, McpServer
from greenroom.core.wire import Json, Wire
from greenroom.rooms.roster_edits import McpEntry, NewSetup

Status = Literal["ready", "working", "stopped", "missing", "offline", "failed"]
"""`missing`: its program or folder is. `offline`: its worker is. `failed`: its last test did."""


class Condition(Wire):
    status: Status
    problem: Problem | None = None
    """What is missing, or else what its last test ran into."""


class CastIn(Wire):
    room_id: str
    room_name: str
    agent_id: str


class SetupView(NewSetup, Condition):
    id: str
    name: str
    worker_name: str | None = None
    checkup: Checkup | None = None
    """What its last test found, since the server started."""
    cast_in: list[CastIn] = []


class SetupList(Wire):
    agents: list[SetupView]


def view(
    setup: AgentSetup,
    condition: Condition,
    checkup: Checkup | None,
    rooms: Sequence[Room],
    workers: Mapping[str, str],
) -> SetupView:
    """`workers` are their names by id."""
    servers = [McpEntry(**_masked(each)) for each in setup.mcp_servers]
    cast_in = [
        CastIn(room_id=room.id, room_name=room.name, agent_id=persona.id)
        for room in rooms
        for persona in room.cast
        if persona.setup == setup.id
    ]
    shown = _masked(setup) | {
        "mcp_servers": servers,
        "worker_name": workers.get(setup.worker or ""),
    }
    return SetupView(**shown, **dict(condition), checkup=checkup, cast_in=cast_in)


def _masked(holder: AgentSetup | McpServer) -> Json:
    secrets = {"env": dict.fromkeys(holder.env), "headers": dict.fromkeys(holder.headers)}
    return dict(holder) | secrets
