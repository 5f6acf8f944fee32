"""What Greenroom, and then a worker, add to the time of an agent that answers at once."""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter

from bench import rig
from bench.figures import Figure
from greenroom.core.wire import Json
from tests.support.agents import add_agent, cast
from tests.support.server import Room, environment
from tests.support.workers import WorkerProcess, admit, agents_file, state
from tools.shell import ROOT

SAMPLES, ALLOWED_SECONDS, WORKER_SECONDS = 31, 0.15, 0.02
STAND_INS = ROOT / "tests" / "agents" / "standins"
NAME, REPLY = "Ace", "Done."

ACP_CALLS = {
    "initialize": {"protocolVersion": 1},
    "session/new": {"cwd": ".", "mcpServers": []},
    "session/prompt": {"prompt": [{"type": "text", "text": "Hi"}]},
}
CLAUDE_SCRIPT = {
    "listens": True,
    "hello": {"response": {}},
    "messages": [
        {"type": "system", "subtype": "init", "session_id": "one"},
        {"type": "assistant", "message": {"id": "m", "content": [{"type": "text", "text": REPLY}]}},
        {"type": "result", "subtype": "success", "session_id": "one", "result": REPLY},
    ],
}


@dataclass(frozen=True)
class Program:
    title: str
    kind: str
    command: Sequence[str]
    turn: Sequence[Json]
    """The least that makes it answer."""

    def own_time(self, folder: Path) -> float:
        """Seconds from its start to its end, with its input waiting."""
        said = "".join(f"{json.dumps(line)}\n" for line in self.turn).encode()
        began = perf_counter()
        ran = subprocess.run(self.command, input=said, capture_output=True, env=environment(folder))
        seconds = perf_counter() - began
        assert REPLY.encode() in ran.stdout, ran.stderr
        return seconds


def instant_replies(scratch: Path) -> Iterator[Figure]:
    programs = _programs(scratch)
    lent = (
        {"name": each.kind, "type": each.kind, "folder": scratch, "command": each.command}
        for each in programs
    )
    file = agents_file(scratch / "agents.yaml", *lent)
    with rig.mock_model() as model, rig.server(scratch / "center", model) as server:
        admitted = admit(server)
        flags = "--token", admitted["token"], "--agents", file
        with WorkerProcess(scratch / "worker", server.url, *flags):
            setups = {each["type"]: each["id"] for each in state(server, admitted["id"])["agents"]}
            rig.wait_for_idle(server.process.pid)
            for program in programs:
                here, there = server.room(), server.room()
                add_agent(here, NAME, program.kind, folder=scratch, command=program.command)
                cast(there, NAME, setups[program.kind])
                first, _ = _reply(here), _reply(there)
                samples = [  # A bare run parts the rounds, so that neither meets the other's end.
                    (program.own_time(scratch), _reply(room)) for room in [here, there] * SAMPLES
                ]
                bare, replies = zip(*samples, strict=True)
                own, local, relayed = map(median, (bare, replies[::2], replies[1::2]))
                name = f"{program.title}’s reply"
                yield Figure(name, local, "ms", own + ALLOWED_SECONDS, own)
                yield Figure(
                    f"{name}, through a worker", relayed, "ms", local + WORKER_SECONDS, local
                )
                yield Figure(f"{name}, the first since launch", first, "ms", baseline=own)


def _programs(scratch: Path) -> list[Program]:
    script = scratch / "claude.json"
    script.write_text(json.dumps(CLAUDE_SCRIPT), encoding="utf-8")
    acp = [sys.executable, str(STAND_INS / "acp.py")]
    claude = [sys.executable, str(STAND_INS / "claude.py"), str(script)]
    calls = [{"id": name, "method": name, "params": each} for name, each in ACP_CALLS.items()]
    return [
        Program("An ACP agent", "acp", acp, calls),
        Program("A Claude CLI", "claude-code", claude, [{"type": "user"}]),
    ]


def _reply(room: Room) -> float:
    """Seconds from posting a message to holding the whole reply, as stored."""
    with room.events() as events:
        began = perf_counter()
        posted = room.post(f"@{NAME} is it done?")
        said = next(
            event["data"]
            for event in events
            if event["type"] == "message" and event["data"]["role"] != "user"
        )
        seconds = perf_counter() - began
        events.until("done", roundId=posted["id"])
    assert said["text"] == REPLY, said["text"]
    return seconds
