"""One server that has the puppet installed as a plug-in."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.agents import add_agent
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory, scripted_model):
    site = tmp_path_factory.mktemp("site")
    (info := site / "puppet-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: puppet\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[greenroom.adapters]\npuppet = puppet:KINDS\n")
    shutil.copy(Path(__file__).with_name("puppet.py"), site)
    server = Server(tmp_path_factory.mktemp("home"), scripted_model.url, PYTHONPATH=site)
    yield server
    assert server.stop() == 0
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def room(server, model):
    return server.room()


class Hired:
    def __init__(self, room, name, folder, turns, **setup):
        folder.mkdir()
        (folder / "script.json").write_text(json.dumps(turns))
        (folder / "tasks.jsonl").touch()
        self.folder, self.id = folder, add_agent(room, name, "puppet", folder=folder, **setup)

    @property
    def tasks(self):
        return list(map(json.loads, (self.folder / "tasks.jsonl").read_bytes().splitlines()))


@pytest.fixture
def hire(room, tmp_path):
    """Adds a puppet to the room, given its name and its turns."""
    return lambda name, *turns, **setup: Hired(room, name, tmp_path / name, turns, **setup)
