"""Outside agents, through the official client and through bare requests."""

import asyncio
import re
import subprocess
import sys

from tests.agents.standins import acp
from tests.support.agents import add_agent, outcome, rule, waiting
from tests.support.mcp import Bare, over_http, over_stdio, use
from tests.support.model import Say
from tests.support.server import Artifact, Server, environment, ok, refusal

NAME = {"id": "name", "type": "text", "label": "Name", "required": True}
NUTS = {"id": "nuts", "type": "boolean", "label": "Nuts"}


async def build_a_form(client, **where):
    """As an agent that knows nothing of Greenroom would."""
    tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    kind = await use(client, "studio_describe", vertical="form")
    assert "fields" in kind["documentSchema"]["properties"]
    assert set(kind["tools"].values()) <= tools.keys()
    assert all(re.fullmatch(r"[\w-]{1,42}", name) for name in tools)
    for skill in kind["skills"]:
        assert not (await client.call_tool("load_skill", {"name": skill["name"]})).is_error

    on = {"artifactId": (await use(client, "studio_create", vertical="form", **where))["id"]}
    await use(client, "studio_set_document", document={"title": "Dinner", "fields": [NAME]}, **on)
    add = {"op": "add", "path": "/fields/-", "value": NUTS | {"type": "essay"}}
    refused = await use(client, "studio_apply_edit", patch=[add], fails=True, **on)
    assert refused["diagnostics"][0]["path"].startswith("/fields/1")
    await use(client, "studio_apply_edit", patch=[add | {"value": NUTS}], baseVersion=2, **on)
    await use(client, "form_query", op="create", values={"Name": "Ada", "Nuts": True}, **on)
    [row] = (await use(client, "form_query", op="list", **on))["rows"]
    assert (row["Name"], row["Nuts"]) == ("Ada", True)
    return on["artifactId"]


async def test_the_official_client_builds_a_form_over_http(server, room):
    async with over_http(server) as client:
        form = Artifact(room, await build_a_form(client, roomId=room.id))
        built = await use(client, "studio_create", vertical="slides", brief="Tides", parts=2)
        listed = await use(client, "studio_list")
        rooms = (await use(client, "room_list"))["rooms"]

    assert [each["label"] for each in form.document()["fields"]] == ["Name", "Nuts"]
    versions = ok(room.api.get(f"{form.path}/versions"))
    assert {each["author"] for each in versions} == {"Scribe (MCP · Host)"}
    assert (built["status"], built["partsReady"]) == ("ready", 2)
    assert {each["name"]: each["id"] for each in rooms}["MCP"] == built["roomId"]
    assert {each["id"] for each in listed["artifacts"]} == {form.id, built["id"]}


async def test_stdio_clients_share_a_data_folder_and_make_way_for_a_server(tmp_path, model):
    env = environment(tmp_path, model.url)
    async with over_stdio(env, mode="legacy") as second:
        async with over_stdio(env) as first:
            on = {"artifactId": await build_a_form(first)}
            assert (await use(second, "studio_get_document", **on))["title"] == "Dinner"
        assert (await use(second, "studio_get_state", **on))["version"] == 3

        server = await asyncio.to_thread(Server, tmp_path, model.url)
        try:
            room = await use(second, "room_create", name="Plans")
            said = await use(second, "room_post", roomId=room["id"], text="/help")
            shown = ok(server.api.get(f"/api/rooms/{room['id']}/messages"))["messages"]
        finally:
            server.kill()
    assert [each["author"] for each in shown] == ["Scribe (MCP · Host)", ""]
    assert said["replies"][0]["text"] == shown[1]["text"]


def test_an_agent_posts_and_waits_for_the_replies(server, room, model):
    agent, hold = Bare(server), model.gate()
    model.script("Ann", Say("Half", hold, " and half."))
    posted = agent.use("room_post", roomId=room.id, text="@Ann how much?", wait=0)
    assert (posted["status"], posted["replies"]) == ("working", [])
    hold.set()
    done = agent.use("room_wait", roomId=room.id, messageId=posted["id"])
    assert (done["status"], done["replies"][0]["text"]) == ("done", "Half and half.")
    read = agent.use("room_read", roomId=room.id)["messages"]
    assert [each["author"] for each in read] == ["Agent (MCP · Host)", "Ann"]


def test_what_needs_a_person_is_refused_even_as_a_command(server, room, tmp_path):
    agent, here, form = Bare(server), {"roomId": room.id}, room.create(vertical="form")
    form.result("setDocument", document={"fields": [NAME]})
    add_agent(room, "Ace", "acp", folder=tmp_path, command=acp.command(tmp_path, {"run": "ls"}))
    asked = agent.use("room_post", text="@Ace look", **here)
    assert asked["status"] == "needs_a_person"

    for command in ("/allow", "/always", "/publish", f"/grant {form.id}"):
        assert agent.refusal("room_post", text=command, **here) == "needs_a_person", command
    assert form.state()["publication"] == "draft"
    ok(rule(room, waiting(room)))
    outcome(room, {"id": asked["id"], "eventId": 0})
    room.ask("/publish")
    assert form.state()["publication"] == "open"


def test_the_sdk_is_not_loaded_at_launch():
    code = "import sys, greenroom.cli.serving; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "greenroom.server.routes.mcp" in loaded
    assert not {"mcp", "mcp_types", "greenroom.server.mcp"} & set(loaded)


def test_bad_calls_are_errors_that_change_nothing(server, room):
    agent, form = Bare(server), room.create(vertical="form")
    on, edit = {"artifactId": form.id}, {"document": {"title": "Changed"}}
    for code, tool, arguments in [
        ("unknown_tool", "studio_publish", on),
        ("invalid_arguments", "studio_set_document", on),
        ("invalid_arguments", "studio_set_document", edit | {"artifactID": form.id}),
        ("stale_version", "studio_set_document", on | edit | {"baseVersion": 7}),
        ("no_such_artifact", "studio_set_document", edit | {"artifactId": "gone"}),
        ("which_room", "studio_set_document", edit),
        ("invalid_params", "form_query", on | {"op": "drop"}),
        ("unknown_vertical", "studio_create", {"vertical": "poem"}),
        ("no_viewer", "studio_screenshot", on),
    ]:
        assert agent.refusal(tool, **arguments) == code
    assert form.state()["version"] == 1
    assert len(agent.use("room_list")["rooms"]) == 1


def test_only_a_bearer_token_gets_in_and_with_its_persons_rights(server, room):
    guest = room.join("guest")
    assert refusal(guest.api.post("/mcp", json={})) == (401, "not_signed_in")
    [session] = guest.api.cookies.values()
    visitor = Bare(server, session)
    assert visitor.tools().keys().isdisjoint({"room_create", "studio_create"})
    assert visitor.refusal("room_read", roomId=server.room().id) == "no_such_room"
    assert visitor.use("room_read")["messages"] == []

    agent = Bare(server, ok(server.api.post("/api/admin/mcp/token"))["token"])
    assert "room_create" in agent.tools()
    assert refusal(agent.api.get("/api/rooms")) == (401, "not_signed_in")
    assert refusal(agent.post(headers={"Origin": "null"})) == (403, "foreign_origin")
    public = {"Host": "room.example.org"}
    assert refusal(agent.post(headers=public)) == (403, "foreign_host")
    ok(server.api.put("/api/admin/share", json={"publicUrl": "https://room.example.org"}))
    answered = agent.post(headers=public)
    ok(server.api.put("/api/admin/share", json={}))
    assert ok(answered)["result"]["tools"]
    ok(server.api.delete("/api/admin/mcp/token"))
    assert refusal(agent.post()) == (401, "not_signed_in")
