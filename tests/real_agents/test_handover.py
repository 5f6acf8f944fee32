"""Two makers' agents in one room, on one job."""

import subprocess
import sys

from tests.support.agents import add_agent, outcome, rule, waiting
from tests.support.model import Use
from tests.support.server import ok

JOB = "@claude fix the failing test, then have @codex review it"
HANDOVER = "`add` subtracted, and now it adds. @Codex please review sums.py."


def test_claude_fixes_a_test_and_codex_reviews_it(room, llm, folder, claude_env, codex_env):
    (sums := folder / "sums.py").write_text("def add(a, b):\n    return a - b\n")
    (folder / "test_sums.py").write_text("from sums import add\n\nassert add(2, 3) == 5\n")
    add_agent(room, "Claude", "claude-code", folder=folder, env=claude_env)
    add_agent(room, "Codex", "codex", folder=folder, env=codex_env, permission="plan")
    edit = Use("Edit", {"file_path": str(sums), "old_string": "a - b", "new_string": "a + b"})
    llm.script("claude", Use("Read", {"file_path": str(sums)}), edit, HANDOVER)
    llm.script("codex", Use("exec_command", {"cmd": "cat sums.py"}), "The fix is right.")

    def passes():
        return subprocess.call([sys.executable, "-B", folder / "test_sums.py"]) == 0

    posted = room.post(JOB)
    approval = waiting(room)
    assert (approval["agentName"], approval["request"]["title"]) == ("Claude", "sums.py")
    assert not passes()
    assert not llm.asked("codex")
    ok(rule(room, approval))

    replies = [(each["author"], each["text"]) for each in outcome(room, posted)]
    assert replies == [("Claude", HANDOVER), ("Codex", "The fix is right.")]
    assert passes()
    assert all(said in llm.prompt("codex") for said in (JOB, HANDOVER, "return a + b"))
