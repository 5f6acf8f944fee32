"""The tools of MCP servers, over stdio and HTTP."""

import asyncio
import json
import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from greenroom.agents.workspace.checkup import check
from greenroom.core import limits
from greenroom.core.approvals import Ruling
from greenroom.core.errors import AgentFailed
from greenroom.core.setups import AgentSetup
from greenroom.models.llm import Profile
from tests.agents.standins import mcp_server

STDIO = {"name": "t", "command": [sys.executable, mcp_server.__file__]}
KEY = "a-secret-key"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status = 401 if self.headers["X-Key"] != KEY else 200 if "id" in message else 202
        body = json.dumps(mcp_server.answer(message)).encode() * (status == 200)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def http():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        server.url = f"http://127.0.0.1:{server.server_port}/mcp"
        yield server
        server.shutdown()


def offered(desk):
    return [name for name in desk.space.offers if name.startswith("mcp__")]


def failures(desk):
    return {step.title: step.result for step in desk.outputs if step.status == "failed"}


async def test_every_page_of_tools_is_offered_under_a_valid_name(closed_desk):
    async with closed_desk.open(mcp_servers=[STDIO]) as desk:
        names = offered(desk)
        assert len(names) == len(mcp_server.NAMES)
        assert all(re.fullmatch(r"mcp__t__[\w-]{1,56}", name) for name in names)
        for name, own in zip(names[1:5], mcp_server.NAMES[1:5], strict=True):
            assert await desk.use(name, a=1) == f'{own} {{"a": 1}}'
    assert [(each.title, each.detail) for each in desk.asked[:1]] == [("t: echo", '{\n  "a": 1\n}')]


async def test_results_of_every_kind(closed_desk):
    async with closed_desk.open(mcp_servers=[STDIO]) as desk:
        assert await desk.use("mcp__t__look") == '{"seen": 3}'
        assert "No such ticket." in await desk.refused("mcp__t__fail")
        assert "Unknown argument" in await desk.refused("mcp__t__echo", bad=True)
        drawn = await desk.use("mcp__t__draw")
    assert all(part in drawn for part in ("draw.png is attached", "Base64", "A memo.", "memo://2"))
    assert desk.kept == {
        "draw.png": ("image/png", b"\x89PNG"),
        "my report.pdf": ("application/pdf", b"\x89PNG"),
    }


async def test_plan_mode_offers_what_calls_itself_read_only_and_still_asks(closed_desk):
    async with closed_desk.open(mcp_servers=[STDIO], permission="plan") as desk:
        assert offered(desk) == ["mcp__t__look"]
        desk.ruling = Ruling(decision="deny")
        assert "denied" in await desk.refused("mcp__t__look")


async def test_a_program_gets_only_its_own_variables_and_ends_with_the_turn(
    closed_desk, monkeypatch
):
    monkeypatch.setenv("LOGNAME", "not allowed")
    async with closed_desk.open(mcp_servers=[STDIO | {"env": {"TICKETS_KEY": KEY}}]) as desk:
        found = json.loads(await desk.use("mcp__t__where"))
    assert found["env"]["TICKETS_KEY"] == KEY and "LOGNAME" not in found["env"]
    assert not psutil.pid_exists(found["pid"])


async def test_a_crash_fails_the_call_and_keeps_the_key(closed_desk):
    async with closed_desk.open(mcp_servers=[STDIO | {"env": {"TICKETS_KEY": KEY}}]) as desk:
        said = await desk.refused("mcp__t__die")
        assert "Bad key" in said and KEY not in said and "may have taken effect" in said
        assert "ended" in await desk.refused("mcp__t__echo")


async def test_cancelling_a_call_ends_the_program_and_its_children(closed_desk, folder):
    async def turn():
        async with closed_desk.open(mcp_servers=[STDIO]) as desk:
            await desk.use("mcp__t__hang")

    working = asyncio.create_task(turn())
    while not (pids := (folder / "pids").exists() and (folder / "pids").read_text()):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    processes = [psutil.Process(int(pid)) for pid in pids.split()]
    working.cancel()
    await asyncio.wait([working])
    assert working.cancelled()
    assert all(not each.is_running() or each.status() == "zombie" for each in processes)


async def test_servers_that_do_not_start_are_failed_steps(closed_desk, http, caplog):
    servers = [
        {"name": "missing", "command": [str(closed_desk.folder / "nothing")]},
        {"name": "broken", "command": [sys.executable, "-c", "exit('No token is set.')"]},
        {"name": "blank"},
        {"name": "locked", "url": http.url, "headers": {"X-Key": "wrong"}},
        {"name": "typo", "url": http.url, "headers": {"X-Key": f"{KEY}\nx"}},
        {"name": "web", "url": http.url, "headers": {"X-Key": KEY}},
    ]
    async with closed_desk.open(mcp_servers=servers) as desk:
        failed = failures(desk)
        assert list(failed) == ["missing", "broken", "blank", "locked", "typo"]
        assert all("Agents page" in each and KEY not in each for each in failed.values())
        assert "No token is set." in failed["broken"] and "401" in failed["locked"]
        assert await desk.use("mcp__web__echo") == "echo {}"
        http.shutdown()
        http.server_close()
        assert "could not be reached" in await desk.refused("mcp__web__echo")
    assert KEY not in caplog.text


async def test_a_silent_server_is_given_up(closed_desk, monkeypatch):
    monkeypatch.setattr(limits, "MCP_START_SECONDS", limits.Limit(0.3, "seconds"))
    silent = {"name": "silent", "command": [sys.executable, "-c", "import time; time.sleep(600)"]}
    async with closed_desk.open(mcp_servers=[silent]) as desk:
        assert "did not start. The limit is 0.3" in failures(desk)["silent"]


async def test_tools_past_the_limit_are_left_out_aloud(closed_desk):
    async with closed_desk.open(mcp_servers=[STDIO | {"env": {"EXTRA": "5000"}}]) as desk:
        assert len(offered(desk)) == limits.MCP_TOOLS.most
        assert str(limits.MCP_TOOLS) in failures(desk)["MCP"]


async def test_the_checkup(folder):
    async def checked(profile=None, **fields):
        try:
            setup = AgentSetup(id="a", name="A", type="model", **fields)
            return (await check(setup, {}, profile)).detail
        except AgentFailed as error:
            return error.code

    assert "t has 10 tools." in await checked(folder=str(folder), mcp_servers=[STDIO])
    assert await checked(folder=str(folder / "gone")) == "no_folder"
    assert await checked(mcp_servers=[{"name": "blank"}]) == "mcp_failed"
    assert await checked(Profile(name="local", tools=False, small=True)) == "no_tools"
