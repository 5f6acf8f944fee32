"""An adapter's turn without a server."""

import asyncio
import os

from greenroom.agents.external.adapter import Began, File, Surroundings, Task
from greenroom.agents.external.adapters import local_adapter
from greenroom.core.approvals import Ruling
from greenroom.core.config import Config
from greenroom.core.setups import AgentSetup
from greenroom.core.steps import Step

ALLOW, DENY = Ruling(decision="once"), Ruling(decision="deny")


class Heard:
    """A line that keeps what it is given. Once its rulings run out, requests wait for ever."""

    def __init__(self, *rulings):
        self._rulings = list(rulings)
        self.text, self.steps, self.files, self.requests = "", {}, [], []
        self.resume_id, self.signs_of_life = None, 0

    def emit(self, output):
        self.signs_of_life += 1
        match output:
            case str():
                self.text += output
            case Step():
                self.steps[output.id] = output
            case File():
                self.files.append(output)
            case Began():
                self.resume_id = output.resume_id

    async def ask(self, request):
        self.requests.append(request)
        return self._rulings.pop(0) if self._rulings else await asyncio.Future()


async def adapter_of(kind, *, config=None, **fields):
    """Its programs find nothing on the PATH."""
    setup = AgentSetup(id="ace", name="Ace", type=kind, **fields)
    environment = {"PATH": os.devnull, "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")} | setup.env
    return await local_adapter(
        setup, Surroundings(config=config or Config(), environment=environment)
    )


async def take_turn(adapter, line=None, **task):
    line = line or Heard()
    await adapter.run(Task(**{"id": "turn", "prompt": "Go."} | task), line)
    return line


async def soon(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
