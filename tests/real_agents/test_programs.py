"""Each program alone, so that a failure elsewhere is known to be Greenroom's."""

import os
import subprocess

import pytest

from tests.support.model import Use

ALONE = {
    "claude": ("claude -p", Use("Bash", {"command": "cat note.txt"})),
    "codex": (
        "codex exec --skip-git-repo-check",
        Use("exec_command", {"cmd": "cat note.txt"}),
    ),
    "opencode": ("opencode run", Use("bash", {"command": "cat note.txt", "description": "Read"})),
}


@pytest.mark.parametrize("agent", ALONE)
def test_a_program_uses_a_tool_as_the_scripted_model_says(request, llm, folder, agent):
    command, use = ALONE[agent]
    (folder / "note.txt").write_text("The launch is on Tuesday.")
    llm.script(agent, ["Looking.", use], "It is on Tuesday.")
    done = subprocess.run(
        [*command.split(), "When is the launch?"],
        cwd=folder,
        env=os.environ | request.getfixturevalue(f"{agent}_env"),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=90,
    )
    assert "It is on Tuesday." in done.stdout, done.stderr
    assert "The launch is on Tuesday." in llm.prompt(agent)
