"""Setting agents up, as their owner."""

import os
import sys

import pytest

from greenroom.core.errors import Invalid
from greenroom.core.setups import AgentSetup
from greenroom.rooms.roster_edits import NewSetup, SetupChanges, changed, created
from tests.agents.standins import acp
from tests.support.agents import add_agent, cast, change, outcome, rule, set_up, waiting
from tests.support.server import ok, refusal, until

AGENTS = "/api/admin/agents"
URL = "http://127.0.0.1:1/agent"


def listed(server, setup_id):
    return {each["id"]: each for each in ok(server.api.get(AGENTS))["agents"]}.get(setup_id)


def ace(room, folder, *acts, **options):
    return add_agent(
        room, "Ace", "acp", folder=folder, command=acp.command(folder, *acts, **options)
    )


def tried(server, setup_id):
    return ok(server.api.post(f"{AGENTS}/{setup_id}/test"))


def http(**fields):
    return {"type": "http", "url": URL} | fields


def mcp(*servers):
    return {"type": "model", "mcpServers": servers}


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"type": "nothing"}, "unknown_agent_type"),
        ({"type": "opencode"}, "field_needed"),
        ({"type": "acp", "folder": "~"}, "field_needed"),
        ({"type": "http"}, "field_needed"),
        ({"type": "model", "folder": "project"}, "relative_folder"),
        ({"type": "model", "folder": "~no-such-person/project"}, "relative_folder"),
        ({"type": "model", "folder": "~/nowhere"}, "no_folder"),
        ({"type": "model", "folder": "~/server.log"}, "not_a_folder"),
        ({"type": "model", "openTo": "everyone"}, "invalid_request"),
        ({"type": "acp", "folder": "~", "command": [" "]}, "bad_command"),
        (http(url="127.0.0.1/agent"), "bad_address"),
        (http(url="ws://127.0.0.1"), "bad_address"),
        (http(url="http://127.0.0.1:port"), "bad_address"),
        (http(url="http://me:hunter2@127.0.0.1"), "bad_address"),
        (http(headers={"Api Key": "x"}), "bad_header"),
        (http(headers={"Key": "hunter2\r\nMore: x"}), "bad_header"),
        (http(headers={"Key": None}), "value_needed"),
        (http(env={"KEY=hunter2": ""}), "bad_variable"),
        (http(timeout=0), "invalid_request"),
        (http(worker="elsewhere"), "workers_own"),
        (mcp({"name": "a"}), "bad_mcp_server"),
        (mcp({"name": "a", "url": URL, "command": ["a"]}), "bad_mcp_server"),
        (mcp({"name": "a b", "url": URL}), "bad_mcp_server"),
        (mcp({"name": "a", "url": URL}, {"name": "a", "url": URL}), "bad_mcp_server"),
    ],
)
def test_a_bad_setup_is_refused(server, body, code):
    response = server.api.post(AGENTS, json=body)
    assert refusal(response) == (400, code)
    assert "hunter2" not in response.text


def test_home_is_expanded_and_the_type_gives_the_name(server):
    added = ok(server.api.post(AGENTS, json={"type": "opencode", "folder": " ~ "}))
    assert (added["name"], added["folder"]) == ("OpenCode", str(server.home.resolve()))
    path = f"{AGENTS}/{added['id']}"
    for fixed in ({"type": "acp"}, {"worker": "elsewhere"}):
        assert refusal(server.api.patch(path, json=fixed)) == (400, "fixed_field")
    assert refusal(server.api.patch(path, json={"folder": ""})) == (400, "field_needed")
    ok(server.api.delete(path))
    assert refusal(server.api.patch(path, json={})) == (404, "no_such_setup")


def test_secrets_are_never_shown_and_survive_other_edits(server, tmp_path):
    servers = [{"name": "a", "url": URL, "headers": {"Key": "hunter2"}}]
    secrets = {"env": {"KEPT": "hunter2", "GONE": "hunter2"}, "headers": {"Key": "hunter2"}}
    command = acp.command(tmp_path)
    setup_id = set_up(
        server, "A", "acp", folder=tmp_path, command=command, mcpServers=servers, **secrets
    )
    shown = listed(server, setup_id)
    assert "hunter2" not in str(shown) and shown["mcpServers"][0]["headers"] == {"Key": None}

    change(server, setup_id, **shown | {"name": "B"})
    change(server, setup_id, model="large", mcpServers=[])
    edited = change(server, setup_id, env={"KEPT": None, "NEW": "1"})
    assert edited["env"] == {"KEPT": None, "NEW": None}
    tried(server, setup_id)
    given = acp.heard(tmp_path, "start")[-1]["environment"]
    assert [given.get(name) for name in ("KEPT", "NEW", "GONE")] == ["hunter2", "1", None]


def test_an_mcp_server_keeps_its_secrets_by_its_name():
    first = {"name": "a", "command": ["a"], "env": {"KEY": "hunter2"}}
    saved = created(NewSetup.model_validate(mcp(first)))
    servers = [{"name": "b", "url": URL}, first | {"command": ["other"], "env": {"KEY": None}}]
    edited = changed(saved, SetupChanges(mcp_servers=servers))
    assert [each.env for each in edited.mcp_servers] == [{}, {"KEY": "hunter2"}]


def test_a_workers_agent_keeps_what_its_worker_set():
    lent = AgentSetup(id="a", name="A", type="codex", folder="C:\\project", worker="laptop")
    assert changed(lent, SetupChanges(permission="plan", model="large")).permission == "plan"
    for changes in (SetupChanges(folder="~"), SetupChanges(command=["sh"])):
        with pytest.raises(Invalid, match="on the worker"):
            changed(lent, changes)


def test_a_test_gives_the_models_or_becomes_the_status(room, tmp_path):
    server, setup_id = room.server, ace(room, tmp_path, signed_in=False)
    assert listed(server, setup_id)["status"] == "ready" and not acp.heard(tmp_path, "start")
    tried(server, setup_id)
    failed = change(server, setup_id, name="Renamed")
    assert (failed["status"], failed["problem"]["code"]) == ("failed", "not_signed_in")
    assert change(server, setup_id, env={"KEY": "1"})["status"] == "ready"

    acp.command(tmp_path)
    assert [each["id"] for each in tried(server, setup_id)["checkup"]["models"]] == [
        "small",
        "large",
    ]


def test_a_reply_outdates_a_failed_test(room, tmp_path):
    server, setup_id = room.server, ace(room, tmp_path, signed_in=False)
    tried(server, setup_id)
    room.ask("@ace hello")
    assert listed(server, setup_id)["status"] == "failed"
    acp.command(tmp_path, "Hello.")
    assert room.speakers("@ace hello") == ["Ace"]
    assert listed(server, setup_id)["problem"] is None
    acp.command(tmp_path, signed_in=False)
    assert tried(server, setup_id)["status"] == "failed"


def test_a_test_that_hangs_ends(server, tmp_path):
    command = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    setup_id = set_up(server, "A", "acp", folder=tmp_path, command=command, timeout=0.2)
    assert "did not answer" in tried(server, setup_id)["problem"]["message"]


def test_what_is_missing_shows_and_does_not_hinder_stopping(server, tmp_path):
    (folder := tmp_path / "project").mkdir()
    setup_id = set_up(server, "A", "acp", folder=folder, command=[tmp_path / "absent"])
    shown = listed(server, setup_id)
    assert (shown["status"], shown["problem"]["code"]) == ("missing", "no_program")
    folder.rmdir()
    stopped = change(server, setup_id, enabled=False)
    assert (stopped["status"], stopped["problem"]["code"]) == ("stopped", "no_folder")


def test_stopping_ends_its_work_until_it_is_started(room, tmp_path):
    server, setup_id = room.server, ace(room, tmp_path, {"run": "make"})
    posted = room.post("@Ace go")
    waiting(room)
    assert listed(server, setup_id)["status"] == "working"
    moved = server.api.patch(f"{AGENTS}/{setup_id}", json={"folder": str(tmp_path.parent)})
    assert refusal(moved) == (409, "agent_working")

    assert change(server, setup_id, enabled=False)["status"] == "stopped"
    assert outcome(room, posted)[0]["interrupted"]
    assert room.ask("@Ace go")[0]["error"]["code"] == "agent_stopped"
    assert change(server, setup_id, enabled=True)["status"] == "ready"


def test_removal_ends_its_work_and_empties_its_places(room, tmp_path):
    server, setup_id = room.server, ace(room, tmp_path, {"run": "make"})
    folder_id = set_up(server, "Bob", "model", folder=tmp_path)
    cast(room, "Bob", folder_id)
    assert "works in" in tried(server, folder_id)["checkup"]["detail"]
    room.post("@Ace go")
    waiting(room)
    for each in (setup_id, folder_id):
        ok(server.api.delete(f"{AGENTS}/{each}"))
    until(lambda: not room.page()["running"])
    left = ok(server.api.get(room.path))["cast"]
    assert {each["id"]: each["setup"] for each in left} == dict.fromkeys(["ann", "bob", "cy"])


def test_allowances_are_revoked_by_hand_or_by_a_move(room, tmp_path):
    server, setup_id = room.server, ace(room, tmp_path, {"run": "make"}, {"run": "make test"})
    posted = room.post("@Ace go")
    for _ in range(2):
        ok(rule(room, waiting(room), "always"))
    outcome(room, posted)
    path = f"{AGENTS}/{setup_id}/allowances"
    ok(server.api.delete(f"/api/admin/allowances/{ok(server.api.get(path))[0]['id']}"))
    change(server, setup_id, folder=f"{tmp_path}{os.sep}")
    assert [each["scope"] for each in ok(server.api.get(path))] == ["make test"]
    change(server, setup_id, folder=str(tmp_path.parent))
    assert ok(server.api.get(path)) == []


def test_folders_are_suggested_as_they_are_typed(server, tmp_path):
    for name in ("Beta", "bear", "cub", ".hidden"):
        (tmp_path / name).mkdir()
    (tmp_path / "beer.txt").touch()
    head = f"{tmp_path}{os.sep}"

    def suggested(typed):
        found = ok(server.api.get("/api/admin/folders", params={"typed": typed}))
        return [each.removeprefix(head) for each in found]

    assert suggested(head) == ["bear", "Beta", "cub"]
    assert suggested(f"{head}BE") == ["bear", "Beta"]
    assert suggested(f"{head}.") == [".hidden"]
    assert suggested(f"{head}nowhere{os.sep}") == suggested("relative") == suggested("/\0/") == []


def test_members_can_be_granted_and_guests_cannot(room):
    room.join("member", "Mia")
    room.join("guest", "Gus")
    assert [each["name"] for each in ok(room.api.get("/api/admin/members"))] == ["Mia"]


def test_the_inherited_variables_are_edited_and_restored(server):
    path = "/api/admin/agent-environment"
    usual = ok(server.api.get(path))
    ok(server.api.put(path, json={"names": ["PATH", "MINE_*"]}))
    assert ok(server.api.get(path)) == {"names": ["PATH", "MINE_*"]}
    assert ok(server.api.put(path, json={})) == usual == ok(server.api.get(path))
