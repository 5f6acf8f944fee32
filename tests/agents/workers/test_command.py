"""`greenroom worker` and a real server."""

import sys

import psutil
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from greenroom.agents.workers.frames import PATH
from tests.agents.standins import acp
from tests.support.agents import cast, outcome, rule, waiting
from tests.support.server import TOKEN, ok, until
from tests.support.workers import WorkerProcess, admit, agents_file, state


def test_a_worker_lends_an_agent_remembers_it_and_is_revoked(server, room, tmp_path):
    admitted, home = admit(server), tmp_path / "home"
    token = admitted["token"]
    past = [{"sessionId": "old", "cwd": str(tmp_path)}]
    script = acp.command(tmp_path, {"edit": "a.txt", "to": "new"}, "Fixed.", sessions=past)
    ace = {"type": "acp", "name": "Ace", "folder": tmp_path, "command": script}
    file = agents_file(tmp_path / "agents.yaml", ace, inherit=["*"])

    with WorkerProcess(home, server.url, "--agents", file, GREENROOM_WORKER_TOKEN=token) as worker:
        [lent] = state(server, admitted["id"])["agents"]
        path = f"/api/admin/agents/{lent['id']}"
        assert "1.2.3" in server.api.post(f"{path}/test").text
        assert ok(server.api.get(f"{path}/conversations"))[0]["resumeId"] == "old"
        cast(room, "Ace", lent["id"])
        posted = room.post("@Ace fix it")
        ok(rule(room, waiting(room)))
        [reply] = outcome(room, posted)
        assert (reply["text"], (tmp_path / "a.txt").read_text()) == ("Fixed.", "new")

        posted = room.post("@Ace again")
        waiting(room)
        launch = acp.heard(tmp_path, "start")[-1]
        assert token not in str(launch) + worker.log
        if sys.platform != "win32":  # There, terminating is killing.
            assert worker.stop() == 0
            assert not psutil.pid_exists(launch["pid"])
            assert outcome(room, posted)[-1]["error"]["code"] == "worker_ended"
            assert not room.page()["approvals"]
    until(lambda: not state(server, admitted["id"])["online"])
    views = [ok(each.api.get(f"{room.path}/agents"))[0] for each in (room, room.join("guest"))]
    assert [(each["status"], each["workerName"]) for each in views] == [
        ("offline", state(server, admitted["id"])["name"]),
        ("offline", None),
    ]
    assert token.encode() not in b"".join(_stored(server))

    with WorkerProcess(home, f"{server.url}/") as worker:
        assert state(server, admitted["id"])["agents"] == [lent]
        ok(server.api.delete(f"/api/admin/workers/{admitted['id']}"))
        assert worker.process.wait(30) == 1
        assert "revoked" in worker.log
    assert state(server, admitted["id"]) is None
    assert "Ace" not in [each["name"] for each in ok(room.api.get(room.path))["cast"]]


def _stored(server):
    return (path.read_bytes() for path in server.home.glob("greenroom.db*"))


def test_the_door_admits_only_a_workers_token_and_no_other_site(server):
    admitted = admit(server)

    def status(token, path=PATH, **options):
        url, headers = server.url.replace("http", "ws") + path, {"Authorization": f"Bearer {token}"}
        try:
            with connect(url, additional_headers=headers, proxy=None, **options) as connection:
                connection.send(b"not a hello")
                assert "worker_garbled" in connection.recv()
        except InvalidStatus as refused:
            return refused.response.status_code
        return 101

    assert status(admitted["token"]) == 101
    assert status(TOKEN) == status("") == 401
    assert status(admitted["token"], origin="http://other.test") == 403
    assert status(admitted["token"], "/api/rooms") == status(TOKEN, "/assets/x") == 403
    assert server.client(admitted["token"]).get("/api/rooms").status_code == 401
    ok(server.api.delete(f"/api/admin/workers/{admitted['id']}"))
