"""A workspace with no server around it: the test is both the model and the person."""

import json
import os
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from greenroom.agents.clock import Clock
from greenroom.agents.workspace.session import workspace
from greenroom.core.approvals import Ruling
from greenroom.core.setups import AgentSetup
from greenroom.core.steps import Step
from greenroom.models.llm import Profile


class Desk:
    def __init__(self, folder):
        self.folder, self.outputs, self.asked, self.kept = folder, [], [], {}
        self.ruling = Ruling(decision="once")
        self.meanwhile = lambda: None
        """What happens while the person decides."""

    def emit(self, output):
        self.outputs.append(output)

    async def ask(self, request):
        self.asked.append(request)
        self.meanwhile()
        return self.ruling

    @asynccontextmanager
    async def open(self, **setup):
        errand = SimpleNamespace(
            setup=AgentSetup(id="a", name="A", type="model", folder=str(self.folder), **setup),
            environment={name: os.environ.get(name, "") for name in ("PATH", "SYSTEMROOT")},
            caveats="",
            recap=SimpleNamespace(files=[]),
            keep=lambda name, media_type, data: self.kept.update({name: (media_type, data)}),
        )
        turn, profile = SimpleNamespace(clock=Clock()), Profile(name="m", tools=True, small=False)
        async with workspace(turn, errand, self, profile, self.folder / "data") as self.space:
            yield self

    async def use(self, tool, **arguments):
        offer = self.space.offers[tool]
        step = Step(id="0.0", tool=tool, arguments="", kind=offer.kind)
        self.step, result = await offer.use(step, json.dumps(arguments))
        return result

    async def refused(self, tool, **arguments):
        result = await self.use(tool, **arguments)
        assert self.step.status == "failed", result
        return result


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "work").mkdir()
    return (tmp_path / "work").resolve()


@pytest.fixture
def closed_desk(folder):
    return Desk(folder)


@pytest.fixture
async def desk(closed_desk):
    async with closed_desk.open():
        yield closed_desk
