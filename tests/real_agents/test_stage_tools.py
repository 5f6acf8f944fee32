"""The makers' programs edit what is on stage, through the server that they are handed."""

import threading

import psutil
import pytest

from greenroom.access.room_tokens import PREFIX
from tests.support.agents import add_agent, change, outcome
from tests.support.model import Say, Use
from tests.support.server import until

# Each type's scripted model, and what it puts before a tool's name.
KINDS = {
    "claude-code": ("claude", "mcp__greenroom_room__"),
    "claude-sdk": ("claude", "mcp__greenroom_room__"),
    "claude-acp": ("claude", "mcp__greenroom_room__"),
    "codex": ("codex", "mcp__greenroom_room."),
    "codex-acp": ("codex", "mcp__greenroom_room."),
    "opencode": ("opencode", "greenroom_room_"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_it_edits_the_stage_unasked_and_in_plan_mode_only_reads(kind, room, llm, folder, request):
    model, prefix = KINDS[kind]
    form, hold = room.create(vertical="form"), threading.Event()
    setup = add_agent(room, "Ace", kind, folder=folder, env=request.getfixturevalue(f"{model}_env"))

    def retitle(title):
        patch = [{"op": "replace", "path": "/title", "value": title}]
        return Use(f"{prefix}studio_apply_edit", {"patch": patch})

    llm.script(model, retitle("Dinner"), Say("Named", hold, "."))
    posted = room.post("@Ace name the form")
    until(lambda: len(llm.asked(model)) > 1 or room.page()["approvals"], 90)
    programs = psutil.Process(room.server.process.pid).children(recursive=True)
    arguments = str([each.as_dict(["cmdline"]) for each in programs])
    hold.set()
    assert not room.page()["approvals"]
    assert outcome(room, posted)[-1]["text"] == "Named."
    assert form.state()["title"] == "Dinner"
    assert PREFIX not in arguments.replace("greenroom_room_", "")

    llm.script(model, retitle("Supper"), "Renamed.")
    room.ask("@Ace rename it")
    assert form.state()["title"] == "Supper"

    change(room.server, setup, permission="plan")
    llm.script(model, retitle("Lunch"), Use(f"{prefix}studio_get_state"), "Looked.")
    room.ask("@Ace look at it")
    assert form.state()["title"] == "Supper"
    assert "docSchemaVersion" in llm.prompt(model)
