"""OpenClaw's turns, against a stand-in for its command."""

import asyncio
import json
import sys
from pathlib import Path

import pytest

from greenroom.agents.external.openclaw import adapter as openclaw
from greenroom.core.config import Config
from greenroom.core.errors import AgentFailed
from tests.support.turns import Heard, adapter_of, soon, take_turn

COMMAND = [sys.executable, str(Path(__file__).parent / "standins" / "openclaw.py")]
SUBMITTED = "Submitted, 好."


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "workspace-ann").mkdir()
    return tmp_path / "workspace-ann"


@pytest.fixture
def ann(workspace, monkeypatch):
    for wait in ("RETRY_SECONDS", "LOOK_SECONDS", "LATE_SECONDS"):
        monkeypatch.setattr(openclaw, wait, 0.05)

    def ann(script="", **setup):
        (workspace / "script.txt").write_text(script)
        config = Config(openclaw_dir=workspace.parent)
        return adapter_of("openclaw", config=config, **{"agent": "Ann", "command": COMMAND} | setup)

    return ann


def launches(workspace):
    log = workspace / "launches.jsonl"
    return [*map(json.loads, log.read_text().splitlines())] if log.exists() else []


async def test_a_turn_passes_through_the_workspace_and_leaves_it_clear(ann, workspace):
    heard = await take_turn(await ann(model="a/b"), prompt="When is launch?")
    assert heard.text == SUBMITTED
    await take_turn(await ann(), id="next", resume_id=heard.resume_id)
    first, second = launches(workspace)
    assert first["task"].startswith("When is launch?")
    assert first["state"] == str(workspace.parent)
    assert first["arguments"][:4] == ["agent", "--agent", "ann", "--message"]
    assert first["arguments"][-4:-2] == ["--model", "a/b"]
    assert first["arguments"][-2:] == second["arguments"][-2:] == ["--session-key", heard.resume_id]
    assert not [*workspace.glob("*.md"), *workspace.glob(".SUBMISSION_DONE")]


@pytest.mark.parametrize(
    ("script", "reply"), [("speak", "Only spoken."), ("forget", SUBMITTED), ("linger", SUBMITTED)]
)
async def test_a_reply_is_found_and_is_never_an_old_one(ann, workspace, script, reply):
    (workspace / "SUBMISSION.md").write_text("Stale.")
    (workspace / ".SUBMISSION_DONE").touch()
    assert (await take_turn(await ann(script))).text == reply


@pytest.mark.parametrize(("script", "resumable"), [("down", True), ("old", False)])
async def test_a_turn_that_never_began_is_tried_again(ann, workspace, script, resumable):
    heard = await take_turn(await ann(script))
    assert (heard.text, bool(heard.resume_id)) == (SUBMITTED, resumable)
    assert ("--session-key" in launches(workspace)[1]["arguments"]) == resumable


@pytest.mark.parametrize(
    ("script", "tries", "words"),
    [
        ("down down", 2, "openclaw gateway run"),
        ("lost", 1, "part of the work"),
        ("crash", 1, "Out of memory"),
        ("half", 1, "may have acted"),
        ("unknown", 1, "greenroom openclaw"),
        ("keyless", 1, "openclaw onboard"),
    ],
)
async def test_a_turn_that_may_have_acted_is_not_run_twice(ann, workspace, script, tries, words):
    with pytest.raises(AgentFailed, match=words):
        await take_turn(await ann(script))
    assert len(launches(workspace)) == tries


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ({"agent": "../ann"}, "cannot be the id"),
        ({"agent": "bob"}, "no workspace"),
        ({"permission": "plan"}, "read-only"),
    ],
)
async def test_what_cannot_work_starts_nothing(ann, workspace, setup, words):
    with pytest.raises(AgentFailed, match=words):
        await take_turn(await ann(**setup))
    assert launches(workspace) == []


async def test_a_workspace_takes_one_turn_at_a_time_and_a_stopped_one_frees_it(ann, workspace):
    adapter = await ann("wait")
    first = asyncio.create_task(take_turn(adapter, prompt="First."))
    await soon(lambda: launches(workspace))
    queued = Heard()
    second = asyncio.create_task(take_turn(adapter, queued, prompt="Second."))
    await soon(lambda: queued.signs_of_life)
    assert (workspace / "TASK.md").read_text().startswith("First.")
    first.cancel()
    assert (await second).text == SUBMITTED
    assert [each["task"].split()[0] for each in launches(workspace)] == ["First.", "Second."]


async def test_a_test_asks_the_gateway_and_takes_no_turn(ann, workspace):
    adapter = await ann("healthy down")
    assert str(workspace) in (await adapter.check()).detail
    with pytest.raises(AgentFailed, match="gateway is not running"):
        await adapter.check()
    assert {each["arguments"][0] for each in launches(workspace)} == {"health"}
