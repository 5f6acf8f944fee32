"""What MCP needs of the page: the Agents page's tab, and screenshots."""

import base64
import json

from playwright.sync_api import expect

from tests.support.mcp import Bare
from tests.support.server import ok


def test_the_owner_copies_settings_that_work_and_revokes_their_token(owner, server):
    def settings(name):
        return json.loads(owner.get_by_role("figure", name=name).inner_text())["mcpServers"]

    owner.goto(f"{server.url}/agents?tab=mcp")
    owner.get_by_role("button", name="Make a token").click()
    expect(owner.get_by_text("shown only now")).to_be_visible()
    assert settings("On this computer")["greenroom"]["env"] == {"GREENROOM_HOME": str(server.home)}
    entry = settings("By address")["greenroom"]
    client = Bare(server, entry["headers"]["Authorization"].removeprefix("Bearer "))
    assert (entry["url"], client.post().status_code) == (f"{server.url}/mcp", 200)

    owner.get_by_role("button", name="Revoke").click()
    owner.get_by_role("dialog").get_by_role("button", name="Revoke").click()
    expect(owner.get_by_role("button", name="Make a token")).to_be_visible()
    assert client.post().status_code == 401


def test_a_screenshot_comes_as_a_picture(owner, server, room):
    form = room.create(vertical="form")
    owner.goto(f"{server.url}/rooms/{room.id}?artifact={form.id}")
    expect(owner.get_by_role("tab", name="Preview")).to_be_visible()
    asked = {"name": "studio_screenshot", "arguments": {"artifactId": form.id}}
    [picture] = ok(Bare(server).post("tools/call", **asked))["result"]["content"]
    assert (picture["type"], picture["mimeType"]) == ("image", "image/png")
    assert base64.b64decode(picture["data"]).startswith(b"\x89PNG")
