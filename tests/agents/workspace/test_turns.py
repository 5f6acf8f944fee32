"""A model agent with a folder, as the people in its room meet it."""

import os
import sys

import psutil
import pytest

from greenroom.core import limits
from tests.agents.standins import mcp_server
from tests.support.agents import add_agent, change, outcome, rule, waiting
from tests.support.model import Refuse, Use, text_of
from tests.support.server import ok, until

posix = pytest.mark.skipif(os.name != "posix", reason="The commands are a POSIX shell's.")


@pytest.fixture
def dev(room, folder):
    setup_id = add_agent(room, "Dev", "model", folder=folder)
    yield setup_id
    room.api.delete(f"/api/admin/agents/{setup_id}")


def offered(model, speaker="Dev"):
    return {tool["function"]["name"] for tool in model.asked(speaker)[-1]["tools"]}


def last_result(model):
    return text_of(model.asked("Dev")[-1]["messages"][-1])


def test_it_reads_and_edits_once_the_diff_is_approved(room, model, folder, dev):
    (folder / "a.go").write_text("\told\n")
    # In a lesson's JSON, a tab before "ext" would be taken for LaTeX.
    edit = {"file_path": "a.go", "old_string": "\told", "new_string": "\text"}
    model.script("Dev", Use("Read", {"file_path": "a.go"}), Use("Edit", edit), "Fixed.")
    posted = room.post("@Dev fix it")
    approval = waiting(room)
    diffs = [
        {
            "path": "a.go",
            "patch": "@@ -1 +1 @@\n-\told\n+\text",
            "operation": "edit",
            "movedFrom": "",
        }
    ]
    assert approval["request"]["diffs"] == diffs and (folder / "a.go").read_text() == "\told\n"
    ok(rule(room, approval))
    [reply] = outcome(room, posted)
    assert reply["text"] == "Fixed." and (folder / "a.go").read_text() == "\text\n"
    shown = [(each["kind"], each["title"], each["status"]) for each in reply["steps"]]
    assert shown == [("read", "a.go", "done"), ("edit", "a.go", "done")]
    assert (
        reply["steps"][1]["diffs"] == diffs and reply["steps"][1]["verdict"]["decision"] == "once"
    )
    assert list(folder.iterdir()) == [folder / "a.go"]


def test_a_denial_and_an_answer_reach_the_model(room, model, dev):
    question = {"question": "Which?", "choices": ["Red", "Blue"]}
    model.script("Dev", Use("Bash", {"command": "make"}), Use("Ask", question), "Blue it is.")
    posted = room.post("@Dev build")
    ok(rule(room, waiting(room), "deny", note="Use just."))
    asked = waiting(room)
    assert "Use just." in last_result(model)
    assert [each["label"] for each in asked["request"]["questions"][0]["choices"]] == [
        "Red",
        "Blue",
    ]
    ok(rule(room, asked, answers=[["Blue"]]))
    [reply] = outcome(room, posted)
    assert last_result(model) == "Blue"
    assert [each["status"] for each in reply["steps"]] == ["failed", "done"]
    assert reply["steps"][1]["answers"] == [{"question": "Which?", "said": ["Blue"]}]


def test_the_setup_decides_the_model_and_the_tools(room, model, folder, dev):
    room.ask("@Dev @Ann hello")
    writing, looking = {"Bash", "Write", "Edit"}, {"Read", "Glob", "Grep", "Ask", "More"}
    assert offered(model) - offered(model, "Ann") == writing | looking
    change(room.server, dev, permission="plan", model="openai-chat:other")
    model.script("Dev", Use("Write", {"file_path": "a", "content": "x"}), "I would write a.")
    room.ask("@Dev plan")
    assert offered(model) - offered(model, "Ann") == looking and not list(folder.iterdir())
    assert model.asked("Dev")[-1]["model"] == "other"


def test_work_may_take_more_calls_than_talk(room, model, dev):
    model.script("Dev", *[Use("Glob", {"pattern": "*"})] * limits.TOOL_STEPS.most, "Done.")
    assert [each["text"] for each in room.ask("@Dev look")] == ["Done."]


def test_a_missing_folder_is_said(room, model, folder, dev):
    folder.rmdir()
    [notice] = room.ask("@Dev look")
    assert notice["error"]["code"] == "no_folder" and not model.asked("Dev")


def test_a_model_without_tools_does_not_pretend(room, model, dev):
    body = {"vendor": "openai-chat", "baseUrl": model.url, "apiKey": "x", "tools": False}
    provider = ok(room.api.post("/api/admin/models/providers", json=body | {"models": ["m"]}))
    try:
        change(room.server, dev, model=f"{provider['id']}:m")
        [notice] = room.ask("@Dev look")
    finally:
        ok(room.api.delete(f"/api/admin/models/providers/{provider['id']}"))
    assert notice["error"]["code"] == "no_tools" and not model.asked("Dev")


def test_a_provider_that_refuses_tools_is_not_asked_without(room, model, dev):
    model.script("Dev", Refuse(message="This model does not support tools."), "I fixed it.")
    [notice] = room.ask("@Dev fix it")
    assert "not support tools" in notice["text"] and len(model.asked("Dev")) == 1


@posix
def test_stop_ends_a_command_that_has_none_of_the_servers_keys(room, model, folder, dev):
    model.script("Dev", Use("Bash", {"command": "env > env; sleep 600 & echo $! > pid; wait"}))
    posted = room.post("@Dev run")
    ok(rule(room, waiting(room)))
    pid = until(lambda: (folder / "pid").exists() and (folder / "pid").read_text())
    sleeper = psutil.Process(int(pid))
    ok(room.api.post(f"{room.path}/stop"))
    outcome(room, posted)
    until(lambda: not sleeper.is_running() or sleeper.status() == "zombie")
    variables = (folder / "env").read_text()
    assert (
        "PATH=" in variables and "GREENROOM_TOKEN" not in variables and "API_KEY" not in variables
    )


@posix
def test_files_go_in_and_come_back(room, model, folder, dev):
    path = f"{room.path}/attachments"
    sent = ok(room.api.post(path, params={"name": "a.csv"}, content=b"x,y\n"))
    command = "cd .greenroom/*/ && tr a-z A-Z < in/a.csv > out/b.csv"
    model.script("Dev", Use("Bash", {"command": command}), "Here.")
    posted = room.post("@Dev shout", files=[sent])
    ok(rule(room, waiting(room)))
    [reply] = outcome(room, posted)
    [file] = reply["files"]
    assert file["name"] == "b.csv" and room.api.get(f"{path}/{file['id']}").content == b"X,Y\n"
    assert "in/a.csv" in model.prompt("Dev") and not list(folder.iterdir())


def test_the_turn_goes_on_past_a_server_that_does_not_start(room, model, dev):
    good = {"name": "good", "command": [sys.executable, mcp_server.__file__]}
    bad = {"name": "bad", "command": [sys.executable, "-c", "exit(1)"]}
    change(room.server, dev, folder="", mcpServers=[bad, good])
    model.script("Dev", Use("mcp__good__draw"), "Drawn.")
    posted = room.post("@Dev draw")
    ok(rule(room, waiting(room)))
    [reply] = outcome(room, posted)
    shown = [(each["title"], each["status"]) for each in reply["steps"]]
    assert shown == [("bad", "failed"), ("good: draw", "done")] and "Bash" not in offered(model)
    assert [each["name"] for each in reply["files"]] == ["draw.png", "my report.pdf"]
