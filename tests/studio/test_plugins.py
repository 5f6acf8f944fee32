"""A stranger's vertical and agent type, installed through the same entry points as ours."""

import json
import re

import pytest

from tests.support.polls import EXAMPLE
from tests.support.server import ok

PLUGIN = """
from greenroom.core.wire import Wire
from greenroom.studio.vertical import Manifest, Vertical


class Puzzle(Wire):
    question: str = "What has keys but no locks?"
    answer: str = "a piano"


class Riddle(Vertical):
    manifest = Manifest(name="riddle", summary={"en": "Pose a riddle"}, schema_version=1)
    document = Puzzle
    outline = revise = None

    def blank(self, language):
        return Puzzle()

    def title(self, document):
        return document.question

    def renderer(self):
        return "<p>Riddle"

    def view(self, document, role):
        return document.model_copy(update={"answer": ""}) if role == "guest" else document


class Echo:
    def __init__(self, backstage):
        pass

    async def take_turn(self, turn):
        yield turn.cue.text[::-1]
"""
ENTRY_POINTS = """
[greenroom.verticals]
riddle = stranger:Riddle
broken = stranger:Missing
[greenroom.agents]
echo = stranger:Echo
"""


@pytest.fixture
def room(tmp_path, start_server):
    info = tmp_path / "site" / "stranger-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: stranger\nVersion: 1\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    (info.parent / "stranger.py").write_text(PLUGIN)
    return start_server(PYTHONPATH=info.parent).room()


def test_a_vertical_gets_its_command_and_its_view_guards_every_way_out(room):
    assert "/riddle <topic>`: Pose a riddle" in room.ask("/help")[0]["text"]
    room.ask("/riddle")

    def ways_out(someone):
        [riddle] = someone.artifacts()
        frame = someone.api.get(riddle.state()["frameUrl"])
        files = (riddle.export(extension) for extension in ("json", "html"))
        return [json.dumps(riddle.document()), frame.text, *(each.text for each in files)]

    assert all("a piano" in text for text in ways_out(room))
    assert all("keys but" in text and "a piano" not in text for text in ways_out(room.join()))


def test_an_agent_type_takes_turns_beside_the_others(room, model):
    ok(room.api.put(f"{room.path}/cast/ann", json={"id": "ann", "name": "Ann", "type": "echo"}))
    assert room.ask("stressed")[0]["text"] == "desserts"
    assert "Ann: desserts" in model.prompt("Bob")


def test_the_guide_quotes_the_example():
    guide = (EXAMPLE.parents[1] / "docs" / "verticals.md").read_text("utf-8")
    files = ("pyproject.toml", "greenroom_poll/__init__.py", "greenroom_poll/index.html")
    source = "".join((EXAMPLE / name).read_text("utf-8") for name in files)
    quotes = re.findall(r"```(?:toml|python|js)\n(.*?)```", guide, re.S)
    assert quotes and [quote for quote in quotes if quote not in source] == []
