"""OpenCode and the ACP bridges of Claude Code and Codex, in a room."""

import json
from pathlib import Path

import pytest

from tests.support.agents import add_agent, change, outcome, rule, waiting
from tests.support.model import Refuse, Use
from tests.support.server import ok

PROGRAMS = {"claude-acp": "claude", "codex-acp": "codex", "opencode": "opencode"}


class Ace:
    """The agent under test, whichever program it is."""

    def __init__(self, request, room, llm, folder):
        self.program, self._llm, self.note = PROGRAMS[request.param], llm, folder / "note.txt"
        self.env = request.getfixturevalue(f"{self.program}_env")
        self.setup = add_agent(room, "Ace", request.param, folder=folder, env=self.env)

    def script(self, *replies):
        self._llm.script(self.program, *replies)

    @property
    def prompt(self):
        return self._llm.prompt(self.program)

    def write(self, text):
        patch = f"*** Begin Patch\n*** Add File: note.txt\n+{text}\n*** End Patch"
        return {
            "claude": Use("Write", {"file_path": str(self.note), "content": f"{text}\n"}),
            "codex": Use("apply_patch", patch),
            "opencode": Use("write", {"filePath": str(self.note), "content": f"{text}\n"}),
        }[self.program]

    def run(self, command):
        beyond = {"sandbox_permissions": "require_escalated", "justification": "It writes."}
        return {
            "claude": Use("Bash", {"command": command}),
            "codex": Use("exec_command", {"cmd": command} | beyond),
            "opencode": Use("bash", {"command": command, "description": "Run it"}),
        }[self.program]


@pytest.fixture(params=PROGRAMS)
def ace(request, server, room, llm, folder):
    agent = Ace(request, room, llm, folder)
    yield agent
    room.settle()
    ok(server.api.delete(f"/api/admin/agents/{agent.setup}"))


def only(kind):
    return pytest.mark.parametrize("ace", [kind], indirect=True)


def test_an_edit_waits_for_approval_and_the_next_turn_resumes(room, ace):
    ace.script(["Writing.", ace.write("Tuesday")], "Written.", "Still Tuesday.")
    posted = room.post("@Ace note the launch day")
    request = (approval := waiting(room, 90))["request"]
    assert (request["kind"], request["title"], request["inside"]) == ("edit", "note.txt", True)
    assert "+Tuesday" in request["diffs"][0]["patch"]
    assert not ace.note.exists()
    ok(rule(room, approval))
    [reply] = outcome(room, posted)
    assert reply["text"] == "Writing.\n\nWritten."
    assert [(step["kind"], step["status"]) for step in reply["steps"]] == [("edit", "done")]
    assert ace.note.read_text() == "Tuesday\n"

    [reply] = room.ask("@Ace which day?")
    assert (reply["text"], reply["steps"]) == ("Still Tuesday.", [])
    assert "Written." in ace.prompt
    assert ace.prompt.count("You are taking part in") == 1


def test_a_command_is_shown_whole_and_its_output_comes_back(room, ace):
    ace.script(ace.run(command := "echo hello | tee note.txt"), "Ran.")
    posted = room.post("@Ace run it")
    approval = waiting(room, 90)
    assert command in approval["request"]["title"]
    ok(rule(room, approval))
    [reply] = outcome(room, posted)
    assert ace.note.read_text() == "hello\n"
    assert "hello" in reply["steps"][0]["result"]


def test_a_denied_edit_is_not_made_and_the_note_reaches_the_model(room, ace):
    ace.script(ace.write("Tuesday"), "Left alone.", "Left alone.")
    posted = room.post("@Ace note the launch day")
    ok(rule(room, waiting(room, 90), "deny", note="Tell Maria first."))
    [reply] = outcome(room, posted)
    assert set(reply["text"].split("\n\n")) == {"Left alone."}
    assert reply["steps"][0]["status"] == "failed"
    assert "Tell Maria first." in ace.prompt
    assert not ace.note.exists()


def test_plan_mode_changes_nothing_in_a_resumed_turn_either(server, room, ace):
    change(server, ace.setup, permission="plan")
    for attempt in (ace.write("Tuesday"), ace.run("touch note.txt")):
        ace.script(attempt, "Only a plan.")
        assert [reply["text"] for reply in room.ask("@Ace go")] == ["Only a plan."]
        assert not ace.note.exists()
    change(server, ace.setup, permission="acceptEdits")
    ace.script(ace.write("Tuesday"), "Written.")
    room.ask("@Ace now do it")
    assert ace.note.exists()


def test_a_lost_conversation_is_announced_and_begun_afresh(server, room, ace):
    lost = {"resumeId": "00000000-0000-4000-8000-000000000000"}
    ok(server.api.put(f"{room.path}/agents/ace/conversation", json=lost))
    ace.script("Hello.")
    said = [each["text"] for each in room.ask("@Ace hello")]
    assert "Hello." in said
    assert any("could not resume" in text for text in said)
    found = ok(server.api.get(f"/api/admin/agents/{ace.setup}/conversations"))
    assert len(found) == 1


def test_a_models_refusal_is_a_notice_and_no_reply(room, ace):
    ace.script(*[Refuse(400)] * 8)
    assert {each["role"] for each in room.ask("@Ace hello")} == {"system"}


@only("opencode")
def test_opencode_asks_in_spite_of_its_settings_and_keeps_their_denials(room, ace):
    settings = Path(ace.env["HOME"], ".config/opencode/opencode.json")
    own = {
        "permission": {"bash": {"rm *": "deny"}},
        "agent": {"build": {"permission": {"edit": "allow"}}},
    }
    settings.write_text(json.dumps(json.loads(settings.read_text()) | own))
    ace.script(ace.write("Tuesday"), ace.run("rm note.txt"), "Kept.")
    posted = room.post("@Ace go")
    ok(rule(room, waiting(room, 90)))
    [reply] = outcome(room, posted)
    assert [step["status"] for step in reply["steps"]] == ["done", "failed"]
    assert ace.note.exists()


@only("opencode")
def test_a_subagent_of_opencode_neither_writes_nor_hangs(room, ace):
    task = {"description": "Write", "prompt": "Write it.", "subagent_type": "general"}
    ace.script(Use("task", task), ace.write("Tuesday"), "I could not.", "Nor could it.")
    assert [reply["text"] for reply in room.ask("@Ace go")] == ["Nor could it."]
    assert not ace.note.exists()


@only("claude-acp")
def test_claude_asks_in_spite_of_its_settings_and_puts_questions(room, ace):
    settings = Path(ace.env["HOME"], ".claude")
    settings.mkdir(exist_ok=True)
    lax = {"permissions": {"allow": ["Write", "Edit"], "defaultMode": "acceptEdits"}}
    (settings / "settings.json").write_text(json.dumps(lax))
    options = [{"label": day, "description": day} for day in ("Monday", "Tuesday")]
    question = {"question": "Which day?", "header": "Day", "options": options, "multiSelect": False}
    ace.script(Use("AskUserQuestion", {"questions": [question]}), ace.write("Friday"), "Done.")
    posted = room.post("@Ace go")
    [asked] = (approval := waiting(room, 90))["request"]["questions"]
    assert (asked["text"], len(asked["choices"])) == ("Which day?", 2)
    ok(rule(room, approval, answers=[["Neither, Friday"]]))
    ok(rule(room, waiting(room), "deny"))
    outcome(room, posted)
    assert "Neither, Friday" in ace.prompt
    assert not ace.note.exists()
