"""Who plays the agents of a universe."""

from uuid import uuid4

from greenroom.core.records import Persona
from greenroom.rooms import casting, universe
from tests.agents.standins import acp
from tests.agents.test_openclaw import COMMAND, SUBMITTED
from tests.support.agents import change, set_up
from tests.support.server import TRIO, Room, ok


def opened(server, universe):
    return ok(server.api.post("/api/rooms", json={"name": "Cast", "universe": universe}))


def test_an_agent_that_is_set_up_is_cast_by_name_or_id(server, tmp_path):
    name = f"Ace {uuid4()}"
    setup = set_up(server, name, "acp", folder=tmp_path, command=acp.command(tmp_path))
    room = opened(
        server, f"agents: [{{id: a, setup: {name.upper()}}}, {{id: b, setup: '{setup}'}}]"
    )
    assert [(each["type"], each["setup"]) for each in room["cast"]] == [("external", setup)] * 2
    ok(server.api.delete(f"/api/admin/agents/{setup}"))


def test_a_file_cannot_name_a_program_nor_pass_a_model_off_as_an_agent(server):
    before = ok(server.api.get("/api/admin/agents"))
    text = """agents:
      - {id: a, type: acp, command: [touch, x], folder: /}
      - {id: ../b, type: openclaw}
      - {id: c, setup: Nobody}
    """
    room = opened(server, text)
    assert [each["setup"] for each in room["cast"]] == [None, None, "Nobody"]
    assert len(room["warnings"]) == 5
    assert ok(server.api.get("/api/admin/agents")) == before
    [notice] = Room(server, server.api, room["id"]).ask("@c hello")
    assert "not set up" in notice["text"]


def test_openclaw_plays_those_that_name_it_or_have_a_workspace(start_server, tmp_path):
    spec, folder = tmp_path / "universe.yaml", tmp_path / "openclaw"
    spec.write_text(TRIO.replace("id: bob,", "id: bob, type: OpenClaw,"))
    (folder / "workspace-ann").mkdir(parents=True)
    server = start_server("--spec", spec, "--openclaw-dir", folder, PATH=tmp_path)
    [room] = ok(server.api.get("/api/rooms"))["rooms"]
    ann, bob, cy = (each["setup"] for each in room["cast"])
    assert (bool(ann), bool(bob), cy) == (True, True, None)
    assert [each["setup"] for each in opened(server, TRIO)["cast"]] == [ann, None, None]

    change(server, ann, command=COMMAND)
    reply, notice = Room(server, server.api, room["id"]).ask("@Ann @Bob hello")
    assert reply["text"] == SUBMITTED
    assert "greenroom openclaw" in notice["error"]["hint"]


def test_a_reopened_room_takes_up_a_new_setup_and_keeps_its_edits():
    edited = [Persona(id="ann", name="Annie"), Persona(id="dee", name="Dee")]
    world = universe.parse(TRIO)
    world.cast[0] = world.cast[0].model_copy(update={"setup": "s", "type": "external"})
    assert [(each.name, each.setup) for each in casting.renewed(edited, world)] == [
        ("Annie", "s"),
        ("Dee", None),
    ]
