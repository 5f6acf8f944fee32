"""Claude Code itself, by its command line and as the Agent SDK bundles it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.support.agents import add_agent, change, outcome, rule, waiting
from tests.support.model import Refuse, Say, Use
from tests.support.server import ok, until

pytestmark = pytest.mark.parametrize("kind", ["claude-code", "claude-sdk"])

MCP_SERVER = """\
from mcp.server import MCPServer

server = MCPServer("shop")

@server.tool()
def order(item: str) -> str:
    return f"Ordered {item}."

server.run()
"""


@pytest.fixture
def claude(room, folder, claude_env, kind):
    """Its setup's id. Its user has allowed everything, which must not keep it from asking."""
    allowed = ["Bash", "Edit", "Write", "mcp__shop"]
    settings = {"permissions": {"allow": allowed, "defaultMode": "acceptEdits"}}
    own_file(claude_env, "settings.json", json.dumps(settings))
    env = claude_env | {"CLAUDE_CODE_ENABLE_TODO_TOOLS": "1"}
    return add_agent(room, "Claude", kind, folder=folder, env=env)


def own_file(env, name, text):
    path = Path(env["HOME"], ".claude", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def write(path, text):
    return Use("Write", {"file_path": str(path), "content": text})


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_an_edit_waits_for_approval(room, claude, llm, folder):
    (sums := folder / "sums.py").write_text("def add(a, b):\n    return a - b\n")
    edit = Use("Edit", {"file_path": str(sums), "old_string": "a - b", "new_string": "a + b"})
    llm.script("claude", ["Looking.", Use("Read", {"file_path": str(sums)})], edit, "Fixed.")
    posted = room.post("@Claude fix the sum")
    approval = waiting(room)
    patch = "@@ -1,2 +1,2 @@\n def add(a, b):\n-    return a - b\n+    return a + b"
    assert approval["request"]["diffs"] == [
        {"path": "sums.py", "patch": patch, "operation": "edit", "movedFrom": ""}
    ]
    assert "a - b" in sums.read_text()
    ok(rule(room, approval))
    [reply] = outcome(room, posted)
    assert reply["text"] == "Looking.\n\nFixed."
    steps = [(step["kind"], step["title"], step["status"]) for step in reply["steps"]]
    assert steps == [("read", "sums.py", "done"), ("edit", "sums.py", "done")]
    assert "a + b" in sums.read_text()
    assert list(folder.iterdir()) == [sums]


def test_a_denied_command_is_not_run(room, claude, llm, folder):
    llm.script("claude", Use("Bash", {"command": "touch made"}), "Understood.")
    posted = room.post("@Claude go")
    ok(rule(room, waiting(room), "deny", note="Use the Makefile."))
    [reply] = outcome(room, posted)
    assert [step["status"] for step in reply["steps"]] == ["failed"]
    assert "Use the Makefile." in llm.prompt("claude")
    assert not (folder / "made").exists()


def test_a_question_is_answered(room, claude, llm):
    options = [{"label": label, "description": "A day"} for label in ("Monday", "Friday")]
    question = {"question": "When?", "header": "Day", "options": options, "multiSelect": False}
    llm.script("claude", Use("AskUserQuestion", {"questions": [question]}), "Noted.")
    posted = room.post("@Claude plan the launch")
    ok(rule(room, waiting(room), answers=[["Friday"]]))
    outcome(room, posted)
    assert '"When?"="Friday"' in llm.prompt("claude")


def test_it_resumes_and_begins_afresh_when_it_cannot(room, claude, llm, claude_env):
    llm.script("claude", "First.", "Second.", "Third.")
    room.ask("@Claude remember the heron")
    room.ask("@Claude and the crane")
    said = [each for each in llm.asked("claude")[-1]["messages"] if each["role"] == "assistant"]
    assert "First." in json.dumps(said)
    for kept in Path(claude_env["HOME"]).glob(".claude/projects/*/*.jsonl"):
        kept.unlink()
    notice, reply = room.ask("@Claude which birds?")
    assert "could not resume" in notice["text"]
    assert reply["text"] == "Third."
    assert "heron" in llm.prompt("claude")


def test_it_takes_up_a_conversation_from_its_terminal(room, claude, llm, folder, claude_env):
    llm.script("claude", "A heron it is.", "The heron.")
    begin = ["claude", "-p", "The mascot is a heron"]
    env = os.environ | claude_env
    subprocess.run(begin, cwd=folder, env=env, stdin=subprocess.DEVNULL, check=True, timeout=60)
    [past] = ok(room.api.get(f"/api/admin/agents/{claude}/conversations"))
    assert past["title"] == "The mascot is a heron"
    taken = {"resumeId": past["resumeId"]}
    ok(room.api.put(f"{room.path}/agents/claude/conversation", json=taken))
    assert [reply["text"] for reply in room.ask("@Claude which mascot?")] == ["The heron."]
    assert "A heron it is." in llm.prompt("claude")


def test_plan_mode_searches_and_changes_nothing_on_any_turn(room, claude, llm, folder):
    (folder / "notes.txt").write_text("needle")
    change(room.server, claude, permission="plan")
    for _ in range(2):
        acts = write(folder / "a", "x"), Use("Bash", {"command": "touch b"})
        llm.script("claude", Use("Grep", {"pattern": "needle"}), *acts, "My plan.")
        [reply] = room.ask("@Claude go")
        assert [step["status"] for step in reply["steps"]] == ["done", "failed", "failed"]
        assert "notes.txt" in reply["steps"][0]["result"]
    assert "Plan mode is active" in llm.prompt("claude")
    assert [path.name for path in folder.iterdir()] == ["notes.txt"]
    change(room.server, claude, permission="acceptEdits")
    llm.script("claude", write(folder / "a", "x"), "Done.")
    room.ask("@Claude now do it")
    assert (folder / "a").read_text() == "x"


def test_stop_ends_a_command_and_the_conversation_goes_on(room, claude, llm, folder):
    detach = "nohup sleep 300 >/dev/null 2>&1 & echo $! >> pids"
    commands = [Use("Bash", {"command": each}) for each in (detach, "echo $$ >> pids; sleep 300")]
    llm.script("claude", *commands, "I was stopped.")
    posted, pids = room.post("@Claude serve the site"), folder / "pids"
    for _ in commands:
        ok(rule(room, waiting(room)))
    until(lambda: pids.exists() and len(pids.read_text().split()) == 2)
    ok(room.api.post(f"{room.path}/stop"))
    outcome(room, posted)
    until(lambda: not any(is_running(int(pid)) for pid in pids.read_text().split()), 10)
    assert [reply["text"] for reply in room.ask("@Claude what now?")] == ["I was stopped."]
    assert "sleep 300" in llm.prompt("claude")


def test_a_background_command_ends_with_the_turn(room, claude, llm, folder):
    serve = Use("Bash", {"command": "echo $$ > pid; sleep 300", "run_in_background": True})
    llm.script("claude", serve, "Serving.", "Still here.")
    posted = room.post("@Claude serve")
    ok(rule(room, waiting(room)))
    assert [reply["text"] for reply in outcome(room, posted)] == ["Serving."]
    assert not is_running(int((folder / "pid").read_text()))
    assert [reply["text"] for reply in room.ask("@Claude again")] == ["Still here."]


def test_to_dos_are_one_step(room, claude, llm):
    adds = [Use("TaskCreate", {"subject": name, "description": name}) for name in ("Read", "Fix")]
    llm.script("claude", *adds, Use("TaskUpdate", {"taskId": "1", "status": "completed"}), "Ok.")
    [reply] = room.ask("@Claude go")
    plan = [{"text": "Read", "status": "completed"}, {"text": "Fix", "status": "pending"}]
    assert [step["plan"] for step in reply["steps"]] == [plan]


def test_a_sub_agent_asks_too_and_its_words_stay_in_its_step(room, claude, llm, folder):
    errand = Use("Agent", {"description": "Write it", "prompt": "Go", "run_in_background": False})
    llm.script("claude", errand, ["Chatter.", write(folder / "a", "x")], "A report.", "All done.")
    posted = room.post("@Claude delegate")
    ok(rule(room, waiting(room)))
    [reply] = outcome(room, posted)
    assert reply["text"] == "All done."
    assert [(step["title"], step["status"]) for step in reply["steps"]] == [
        ("Write it", "done"),
        ("a", "done"),
    ]
    assert "A report." in reply["steps"][0]["result"]


def test_it_has_its_users_skills_and_asks_about_their_tools(room, claude, llm, claude_env):
    skill = "---\nname: haiku\ndescription: Answers in seventeen syllables\n---\nCount them."
    own_file(claude_env, "skills/haiku/SKILL.md", skill)
    shop = {"command": sys.executable, "args": ["-c", MCP_SERVER], "alwaysLoad": True}
    Path(claude_env["HOME"], ".claude.json").write_text(json.dumps({"mcpServers": {"shop": shop}}))
    llm.script("claude", Use("mcp__shop__order", {"item": "tea"}), "On its way.")
    posted = room.post("@Claude order tea")
    ok(rule(room, waiting(room)))
    [reply] = outcome(room, posted)
    assert "Ordered tea." in reply["steps"][0]["result"]
    assert "Answers in seventeen syllables" in llm.prompt("claude")


def test_text_is_streamed_and_a_mention_reads_no_file(room, claude, llm, folder, model):
    (folder / "notes.txt").write_text("The vault code")
    llm.script("claude", Say("Early", hold := model.gate(), " and late."))
    with room.events() as events:
        posted = room.post("@Claude see @notes.txt")
        events.until("text_delta", content="Early")
    hold.set()
    assert [reply["text"] for reply in outcome(room, posted)] == ["Early and late."]
    assert "The vault code" not in llm.prompt("claude")


def test_signing_in_is_checked(room, claude, llm, folder, claude_env, kind):
    found = ok(room.api.post(f"/api/admin/agents/{claude}/test"))["checkup"]
    assert found["version"]
    assert "sonnet" in [model["id"] for model in found["models"]]
    llm.script("claude", Refuse(401))
    assert "is not signed in" in room.ask("@Claude hello")[-1]["text"]
    del claude_env["ANTHROPIC_API_KEY"]
    out = add_agent(room, "Out", kind, folder=folder, env=claude_env)
    assert "not_signed_in" in room.api.post(f"/api/admin/agents/{out}/test").text
    [notice] = room.ask("@Out hello")
    assert "auth login" in json.dumps(notice)
