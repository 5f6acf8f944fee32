"""Codex itself, by its app server."""

import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from PIL import Image

from tests.support.agents import add_agent, change, outcome, rule, waiting
from tests.support.model import Refuse, Use
from tests.support.server import ok, until
from tools.agents import PACKAGES

MCP_SERVER = Path(__file__).parents[1] / "agents" / "standins" / "mcp_server.py"
FIX = "*** Update File: sums.py\n@@\n-    return a - b\n+    return a + b"


@pytest.fixture
def codex(room, folder, codex_env):
    """Its setup's id."""
    (folder / "sums.py").write_text("def add(a, b):\n    return a - b\n")
    return add_agent(room, "Codex", "codex", folder=folder, env=codex_env)


@pytest.fixture
def settings(codex_env):
    return Path(codex_env["CODEX_HOME"], "config.toml")


def prepend(settings, *lines):
    settings.write_text("\n".join([*lines, settings.read_text()]))


def patch(body):
    return Use("apply_patch", f"*** Begin Patch\n{body}\n*** End Patch")


def run(command, **more):
    return Use("exec_command", {"cmd": command} | more)


def steps(reply):
    return [(step["kind"], step["title"], step["status"]) for step in reply["steps"]]


def in_terminal(folder, env, *arguments):
    command = ["codex", "exec", "--skip-git-repo-check", *arguments]
    subprocess.run(command, cwd=folder, env=os.environ | env, stdin=subprocess.DEVNULL, check=True)


def seat(room):
    return ok(room.api.get(f"{room.path}/agents"))[0]


def names_in(folder):
    return [path.name for path in folder.iterdir()]


def processes_in(folder):
    return [
        each.info
        for each in psutil.process_iter(["cwd", "name"])
        if each.info["cwd"] == str(folder)
    ]


def test_an_edit_waits_for_approval(room, codex, llm, folder, settings):
    before = settings.read_text()
    llm.script("codex", ["Looking.", patch(FIX)], "Fixed.")
    posted = room.post("@Codex fix the sum")
    approval = waiting(room)
    hunk = "@@ -1,2 +1,2 @@\n def add(a, b):\n-    return a - b\n+    return a + b"
    assert approval["request"]["diffs"] == [
        {"path": "sums.py", "patch": hunk, "operation": "edit", "movedFrom": ""}
    ]
    assert "a - b" in (folder / "sums.py").read_text()
    ok(rule(room, approval))
    [reply] = outcome(room, posted)
    assert (reply["text"], steps(reply)) == ("Looking.\n\nFixed.", [("edit", "sums.py", "done")])
    assert "a + b" in (folder / "sums.py").read_text()
    assert (names_in(folder), settings.read_text()) == (["sums.py"], before)


def test_a_denial_reaches_its_model_with_the_reason(room, codex, llm, folder):
    llm.script("codex", run("rm sums.py"), "I left it.")
    posted = room.post("@Codex tidy up")
    approval = waiting(room)
    assert approval["request"]["title"] == "rm sums.py"
    ok(rule(room, approval, "deny", note="We still need that."))
    [reply] = outcome(room, posted)
    assert (reply["text"], steps(reply)) == ("I left it.", [("execute", "rm sums.py", "failed")])
    assert (folder / "sums.py").exists()
    assert "We still need that." in llm.prompt("codex")


def test_accepting_edits_covers_neither_commands_nor_other_folders(room, codex, llm, folder):
    change(room.server, codex, permission="acceptEdits")
    llm.script(
        "codex", patch(FIX), patch("*** Add File: ../out.txt\n+x"), run("cat sums.py"), "Ok."
    )
    posted = room.post("@Codex fix the sum")
    for title, decision in (str(folder.parent / "out.txt"), "deny"), ("cat sums.py", "once"):
        approval = waiting(room)
        assert approval["request"]["title"] == title
        ok(rule(room, approval, decision))
    [reply] = outcome(room, posted)
    assert "a + b" in reply["steps"][-1]["result"]
    assert not (folder.parent / "out.txt").exists()


def test_it_resumes_and_says_when_it_cannot(room, codex, llm, codex_env):
    llm.script("codex", "Noted.", "Tuesday.", "Still Tuesday.")
    room.ask("@Codex the launch is on Tuesday")
    first = seat(room)["resumeId"]
    assert [each["text"] for each in room.ask("@Codex when?")] == ["Tuesday."]
    prompt = llm.prompt("codex")
    assert (prompt.count("the launch is on Tuesday"), prompt.count("Noted.")) == (1, 1)
    assert seat(room)["resumeId"] == first

    shutil.rmtree(Path(codex_env["CODEX_HOME"], "sessions"))
    said = [each["text"] for each in room.ask("@Codex and now?")]
    assert "Still Tuesday." in said
    assert any("could not resume" in text for text in said)
    assert "the launch is on Tuesday" in llm.prompt("codex")


def test_a_read_only_agent_stays_so_on_every_turn(room, codex, llm, folder, codex_env, settings):
    """Its user has allowed all that can be allowed, and began the conversation with full access."""
    prepend(settings, 'sandbox_mode = "danger-full-access"', 'approval_policy = "never"')
    (rules := settings.parent / "rules").mkdir()
    (rules / "default.rules").write_text('prefix_rule(pattern=["mkdir"], decision="allow")')
    room.ask("@Codex hello")
    change(room.server, codex, permission="plan")
    escape = run("touch b", sandbox_permissions="require_escalated", justification="To write.")
    for _ in range(2):
        tries = run("touch a"), run("mkdir c"), escape, patch(FIX)
        llm.script("codex", *tries, run("cat sums.py"), "I can only read.")
        [reply] = room.ask("@Codex fix the sum")
        verdicts = [step["verdict"]["grounds"] for step in reply["steps"] if step["verdict"]]
        assert (reply["text"], verdicts) == ("I can only read.", ["mode", "mode"])
        assert "a - b" in reply["steps"][-1]["result"]
        assert names_in(folder) == ["sums.py"]
    in_terminal(folder, codex_env, "resume", seat(room)["resumeId"], "Go on.")
    assert "I can only read." in llm.prompt("codex")

    change(room.server, codex, permission="acceptEdits")
    llm.script("codex", patch(FIX), "Fixed.")
    room.ask("@Codex now you may")
    assert "a + b" in (folder / "sums.py").read_text()


def test_a_permission_profile_of_its_users_does_not_keep_it_from_asking(room, codex, llm, settings):
    prepend(settings, 'default_permissions = "mine"', 'permissions.mine.extends = ":workspace"')
    for permission, grounds in ("ask", "person"), ("plan", "mode"):
        change(room.server, codex, permission=permission)
        llm.script("codex", patch(FIX), "I left it.")
        posted = room.post("@Codex fix the sum")
        if permission == "ask":
            ok(rule(room, waiting(room), "deny"))
        [reply] = outcome(room, posted)
        assert [step["verdict"]["grounds"] for step in reply["steps"]] == [grounds]


def test_stop_ends_a_command_and_keeps_the_conversation(room, codex, llm, folder):
    llm.script("codex", run("sleep 600"))
    posted = room.post("@Codex wait a long while")
    ok(rule(room, waiting(room)))
    until(lambda: "sleep" in [each["name"] for each in processes_in(folder)])
    first = seat(room)["resumeId"]
    room.ask("/stop @Codex")
    outcome(room, posted)
    until(lambda: not processes_in(folder), 5)
    assert names_in(folder) == ["sums.py"]
    llm.script("codex", "I was stopped.")
    assert [each["text"] for each in room.ask("@Codex well?")] == ["I was stopped."]
    assert "turn_aborted" in llm.prompt("codex")
    assert seat(room)["resumeId"] == first


def test_it_takes_up_a_conversation_from_its_terminal(room, codex, llm, folder, codex_env):
    in_terminal(folder, codex_env, "The password is swordfish.")
    in_terminal(folder.parent, codex_env, "This is another folder.")
    [past] = ok(room.api.get(f"/api/admin/agents/{codex}/conversations"))
    assert past["title"] == "The password is swordfish."
    body = {"resumeId": past["resumeId"]}
    ok(room.api.put(f"{room.path}/agents/codex/conversation", json=body))
    room.ask("@Codex what is the password?")
    assert "swordfish" in llm.prompt("codex")
    assert seat(room)["resumeCommand"].endswith(f"codex resume {past['resumeId']}")


def test_plans_questions_and_mcp_calls(room, codex, llm, settings):
    prepend(
        settings,
        "tools.update_plan.enabled = true",
        "features.default_mode_request_user_input = true",
        f"mcp_servers.desk.command = {json.dumps(sys.executable)}",
        f"mcp_servers.desk.args = {json.dumps([str(MCP_SERVER)])}",
    )
    options = [{"label": label, "description": "A day."} for label in ("Monday", "Friday")]
    question = {"id": "day", "header": "Day", "question": "When?", "options": options}
    llm.script(
        "codex",
        Use("update_plan", {"plan": [{"step": "Book it", "status": "in_progress"}]}),
        Use("request_user_input", {"questions": [question]}),
        Use("mcp__desk.echo", {"day": "Friday"}),
        "Booked.",
    )
    posted = room.post("@Codex book it")
    ok(rule(room, waiting(room), answers=[["After lunch"]]))
    approval = waiting(room)
    assert approval["request"]["title"] == "desk.echo"
    ok(rule(room, approval))
    [reply] = outcome(room, posted)
    plan, _, call = reply["steps"]
    assert plan["plan"] == [{"text": "Book it", "status": "in_progress"}]
    assert (call["result"], call["verdict"]["decision"]) == ('echo {"day": "Friday"}', "once")
    assert "After lunch" in llm.prompt("codex")


def test_its_default_model_runs_tools_from_code_and_asks_without_stopping(room, codex, llm, folder):
    newest = ok(room.api.post(f"/api/admin/agents/{codex}/test"))["checkup"]["models"][0]["id"]
    change(room.server, codex, model=newest)
    llm.script(
        "codex",
        Use("exec", 'await tools.exec_command({cmd: "touch made"})'),
        Use("request_user_input_async", {"questions": [{"title": "When?", "options": ["Now"]}]}),
        "I will wait.",
        "Later, then.",
    )
    posted = room.post("@Codex make it")
    ok(rule(room, waiting(room)))
    question = waiting(room)
    until(lambda: len(llm.asked("codex")) == 3)
    ok(rule(room, question, answers=[["After lunch"]]))
    [reply] = outcome(room, posted)
    assert reply["text"] == "I will wait.\n\nLater, then."
    assert (llm.asked("codex")[-1]["model"], (folder / "made").exists()) == (newest, True)
    assert "After lunch" in llm.prompt("codex")


def test_a_picture_reaches_its_model_and_a_file_comes_back(room, codex, llm, folder):
    Image.new("RGB", (32, 32), "teal").save(picture := io.BytesIO(), "PNG")
    upload = room.api.post(f"{room.path}/attachments?name=a.png", content=picture.getvalue())
    llm.script("codex", run("for out in .greenroom/*/out; do cp sums.py $out; done"), "Here.")
    posted = room.post("@Codex what is this?", files=[ok(upload)])
    ok(rule(room, waiting(room)))
    [reply] = outcome(room, posted)
    assert "data:image/png;base64," in llm.prompt("codex")
    assert [file["name"] for file in reply["files"]] == ["sums.py"]


def test_the_checkup_and_signing_in(room, codex, llm, settings):
    def tested():
        return ok(room.api.post(f"/api/admin/agents/{codex}/test"))

    assert tested()["checkup"]["version"] == PACKAGES["@openai/codex"]
    assert not llm.asked("codex")
    llm.script("codex", Refuse(401))
    assert "sign-in was refused" in room.ask("@Codex hello")[-1]["text"]
    settings.write_text(settings.read_text().replace('model_provider = "scripted"', ""))
    assert tested()["problem"]["code"] == "not_signed_in"
    assert "Codex is not signed in" in room.ask("@Codex hello")[-1]["text"]
