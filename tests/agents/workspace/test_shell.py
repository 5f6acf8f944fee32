"""Bash."""

import os

import psutil
import pytest

from greenroom.agents.workspace import shell
from greenroom.core.approvals import Ruling

pytestmark = pytest.mark.skipif(os.name != "posix", reason="The commands are a POSIX shell's.")


def is_gone(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_a_command_gives_its_output_in_order_and_its_status(desk, folder):
    said = await desk.refused("Bash", command=r"pwd; echo b >&2; cat; printf 'c\351\0'; exit 3")
    assert said == f"[Exit status 3.]\n{folder}\nb\nc\ufffd\ufffd"
    assert "syntax" in (await desk.refused("Bash", command="if then")).lower()
    assert await desk.use("Bash", command="exec >log 2>&1; sleep 0.05; echo x") == "[No output.]"
    assert (folder / "log").read_text() == "x\n"


async def test_a_denied_command_does_not_run(desk, folder):
    desk.ruling = Ruling(decision="deny")
    await desk.refused("Bash", command="touch a\ntouch b")
    assert desk.asked[0].detail == "touch a\ntouch b" and not (folder / "a").exists()


async def test_a_command_leaves_nothing_running(desk):
    assert is_gone(await desk.use("Bash", command="sleep 600 & echo $!"))
    late = await desk.refused("Bash", command="sleep 600 & echo $!; wait", timeout_seconds=0.5)
    why, pid = late.splitlines()
    assert "Stopped after 0.5 seconds" in why and is_gone(pid)


async def test_the_step_shows_output_while_the_command_runs(desk, folder, monkeypatch):
    monkeypatch.setattr(shell, "PROGRESS_SECONDS", 0.01)
    desk.emit = lambda step: step.result and (folder / "seen").write_text(step.result)
    command = "echo first; until [ -s seen ]; do sleep 0.01; done"
    assert await desk.use("Bash", command=command, timeout_seconds=20) == "first"
    assert desk.step.status == "done" and (folder / "seen").read_text() == "first\n"


async def test_a_flood_keeps_its_beginning_and_its_end(desk):
    first = await desk.use("Bash", command="seq 500000")
    assert first.startswith("[Page 1 of 67.") and "\n1\n2\n" in first
    assert (await desk.use("More", result="0.0", page=34)).count("The middle is left out") == 1
    assert (await desk.use("More", result="0.0", page=67)).endswith("\n500000")
