"""The ACP adapter and its presets, against a scripted program."""

import asyncio
import base64
import json

import psutil
import pytest

from greenroom.agents.external.adapter import File
from greenroom.agents.external.adapters import kind_of
from greenroom.agents.external.forms import Form
from greenroom.core.approvals import Ruling
from greenroom.core.errors import AgentFailed
from tests.agents.standins import acp
from tests.support.agents import add_agent, outcome, rule, waiting
from tests.support.server import ok
from tests.support.turns import ALLOW, DENY, Heard, adapter_of, soon, take_turn

EVERY_MODE = ["auto", "default", "plan", "read-only", "build", "agent", "ask"]
EDIT = {"edit": "a.txt", "to": "new"}


@pytest.fixture
def agent(tmp_path):
    def agent(*acts, kind="acp", setup=None, **options):
        command = acp.command(tmp_path, *acts, **options)
        return adapter_of(kind, folder=str(tmp_path), command=command, **setup or {})

    return agent


def chunk(text, **fields):
    content = {"type": "text", "text": text}
    return {"update": {"sessionUpdate": "agent_message_chunk", "content": content} | fields}


def permission(**call):
    options = [{"optionId": "yes", "name": "Yes", "kind": "allow_once"}]
    params = {"toolCall": {"toolCallId": "one"} | call, "options": options}
    return {"request": "session/request_permission", "params": params}


def chosen(folder):
    return [
        (each["configId"], each["value"]) for each in acp.heard(folder, "session/set_config_option")
    ]


async def failure(work):
    with pytest.raises(AgentFailed) as raised:
        await work
    return raised.value


def test_an_edit_is_approved_in_a_room_and_the_next_turn_gets_only_the_news(room, tmp_path):
    (tmp_path / "a.txt").write_text("old")
    script = acp.command(tmp_path, "Looking.", {"plan": {"Fix it": "in_progress"}}, EDIT, "Fixed.")
    add_agent(room, "Ace", "acp", folder=tmp_path, command=script)
    posted = room.post("@Ace fix the file")
    request = (approval := waiting(room))["request"]
    assert request["diffs"] == [
        {"path": "a.txt", "patch": "@@ -1 +1 @@\n-old\n+new", "operation": "edit", "movedFrom": ""}
    ]
    assert (tmp_path / "a.txt").read_text() == "old"
    ok(rule(room, approval, "always"))
    [reply] = outcome(room, posted)
    assert reply["text"] == "Looking.\n\nFixed."
    assert [(step["kind"], step["status"]) for step in reply["steps"]] == [
        ("plan", "done"),
        ("edit", "done"),
    ]
    assert (tmp_path / "a.txt").read_text() == "new"

    room.ask("@Ace once more")
    assert "fix the file" not in acp.prompts(tmp_path)[1]
    assert len(acp.heard(tmp_path, "session/resume")) == 1
    assert [each["outcome"]["optionId"] for each in acp.heard(tmp_path)] == ["allow_once"] * 2


@pytest.mark.parametrize(
    ("kind", "arguments", "modes", "resume"),
    [
        ("claude-acp", [], ["default", "plan"], "claude --resume"),
        ("codex-acp", [], ["read-only", "read-only"], "codex resume"),
        ("opencode", ["acp"], ["build", "plan"], "opencode --session"),
        ("codebuddy", ["--acp"], ["default", "plan"], "codebuddy --resume"),
        ("cursor-agent", ["acp"], ["agent", "ask"], "cursor-agent --resume"),
    ],
)
async def test_a_preset_sets_its_mode_at_every_turn(
    agent, tmp_path, kind, arguments, modes, resume
):
    first = await take_turn(
        await agent(kind=kind, modes=EVERY_MODE, setup={"permission": "acceptEdits"})
    )
    planner = await agent(kind=kind, modes=EVERY_MODE, setup={"permission": "plan"})
    assert (await take_turn(planner, resume_id=first.resume_id)).text == "Done."
    assert chosen(tmp_path) == [("mode", mode) for mode in modes]
    assert acp.heard(tmp_path, "start")[0]["arguments"] == arguments
    assert kind_of(kind).resume_command(None, "7") == [*resume.split(), "7"]


async def test_openclaw_resumes_by_its_gateways_key_and_refuses_to_plan(agent, tmp_path):
    key = (await take_turn(await agent(kind="openclaw-acp", modes=[]))).resume_id
    assert key == "agent:main:greenroom-turn"
    heard = await take_turn(await agent(kind="openclaw-acp", modes=[]), resume_id=key)
    assert (heard.text, heard.resume_id) == ("Done.", key)
    assert acp.heard(tmp_path, "session/new") == [
        {"cwd": str(tmp_path), "mcpServers": [], "_meta": {"sessionKey": key}}
    ]
    planner = await agent(kind="openclaw-acp", setup={"permission": "plan"})
    assert "no read-only mode" in (await failure(take_turn(planner))).message


async def test_a_preset_without_its_asking_mode_is_sent_no_prompt(agent, tmp_path):
    failed = await failure(take_turn(await agent(kind="claude-acp", modes=["auto"])))
    assert "without asking" in failed.message
    assert acp.prompts(tmp_path) == []


async def test_opencode_is_made_to_ask_and_keeps_what_its_user_denied(agent, tmp_path):
    config = {
        "permission": {"bash": {"git *": "allow", "rm *": "deny"}, "db_drop": "deny"},
        "agent": {"build": {"permission": {"edit": "allow"}}, "mine": {}},
        "mcp": {"db": {}},
    }
    setup = {"env": {"OPENCODE_CONFIG_CONTENT": '{"model": "my/own"}'}}
    await take_turn(await agent(kind="opencode", modes=EVERY_MODE, config=config, setup=setup))
    given = json.loads(acp.heard(tmp_path, "start")[0]["environment"]["OPENCODE_CONFIG_CONTENT"])
    assert given["model"] == "my/own"
    assert list(given["agent"]["build"]["permission"].items()) == [
        ("edit", "allow"),
        ("edit*", {"*": "ask"}),
        ("bash*", {"*": "ask", "git *": "ask", "rm *": "deny"}),
        ("db_**", {"*": "ask"}),
        ("db_drop*", "deny"),
    ]
    assert given["agent"]["mine"]["permission"]["edit*"] == {"*": "deny"}


async def test_a_missing_program_says_how_to_install_it(tmp_path):
    failed = await failure(take_turn(await adapter_of("codex-acp", folder=str(tmp_path))))
    assert failed.code == "no_program"
    assert "npm install -g @agentclientprotocol/codex-acp" in failed.hint


async def test_a_command_is_asked_about_in_full_and_shows_its_output(agent):
    heard = await take_turn(await agent({"run": "make test", "output": "3 passed"}), Heard(ALLOW))
    [request], [step] = heard.requests, heard.steps.values()
    assert (request.kind, request.scope, request.step_id) == ("execute", "make test", step.id)
    assert (step.title, step.status, step.result) == ("make test", "done", "3 passed")


async def test_always_and_accepted_edits_cover_only_what_a_request_spells_out(agent):
    moved = {"type": "diff", "path": "../out.txt", "newText": ""}
    acts = [
        permission(toolCallId="1", kind="execute", title="Terminal"),
        permission(toolCallId="2", kind="edit", title="Edit"),
        permission(toolCallId="3", kind="move", locations=[{"path": "a"}], content=[moved]),
        permission(toolCallId="4", kind="edit", locations=[{"path": "a"}]),
        permission(toolCallId="5", name="request_permissions", title="More permissions"),
    ]
    adapter = await agent(*acts, kind="codex-acp", modes=EVERY_MODE)
    heard = await take_turn(adapter, Heard(*[ALLOW] * 5))
    assert [(each.scope, each.inside) for each in heard.requests] == [(None, False)] * 5


@pytest.mark.parametrize("halts", [True, False])
async def test_a_denial_is_for_once_and_its_note_is_passed_on(agent, tmp_path, halts):
    denial = Ruling(decision="deny", note="Use b.txt.")
    heard = await take_turn(await agent(EDIT, "Oh.", halts=halts), Heard(denial, DENY))
    assert heard.text.endswith("Understood." if halts else "Oh.")
    assert "Denied: a.txt\nUse b.txt." in acp.prompts(tmp_path)[1]
    assert acp.heard(tmp_path)[0]["outcome"]["optionId"] == "reject_once"
    assert heard.steps["call-1"].status == "failed"
    assert not (tmp_path / "a.txt").exists()


async def test_a_program_that_insists_is_not_prompted_for_ever(agent, tmp_path):
    await take_turn(await agent(EDIT), Heard(*[DENY] * 9))
    assert len(acp.prompts(tmp_path)) == 4


async def test_a_question_is_answered_or_declined(agent):
    ask = {"ask": "Which day?", "choices": ["Monday", "Tuesday"]}
    answer = Ruling(decision="once", answers=[["Tuesday"]])
    heard = await take_turn(await agent(ask, ask), Heard(answer, DENY))
    assert heard.requests[0].questions[0].text == "Which day?"
    assert heard.text == "Tuesday\n\nNo answer."


def test_a_forms_answers_take_the_types_of_its_fields():
    properties = {
        "size": {"type": "string", "oneOf": [{"const": "s", "title": "Small"}]},
        "days": {"type": "array", "items": {"enum": ["Mon", "Tue"]}, "title": "Days"},
        "days_custom": {"type": "string"},
        "sure": {"type": "boolean", "title": "Check", "description": "Are you sure?"},
        "count": {"type": "integer"},
        "share": {"type": "number"},
    }
    form = Form.model_validate({"requestedSchema": {"properties": properties}})
    assert [each.text for each in form.questions()] == [
        "size",
        "Days",
        "Are you sure?",
        "count",
        "share",
    ]
    assert form.content([["Small"], ["Tue", "Never"], ["No"], ["3"], ["half"]]) == {
        "size": "s",
        "days": ["Tue"],
        "days_custom": "Never",
        "sure": False,
        "count": 3,
    }


async def test_cursor_signs_in_asks_and_plans_by_its_own_methods(agent, tmp_path):
    questions = [{"id": "q", "prompt": "Which?", "options": [{"id": "a", "label": "This"}]}]
    todos = [{"id": "1", "content": "Read"}, {"id": "2", "content": "Write"}]
    done = [{"id": "1", "content": "Read", "status": "completed"}]
    acts = [
        *[{"request": "cursor/ask_question", "params": {"questions": questions}}] * 2,
        {"request": "cursor/create_plan", "params": {"plan": "Do it.", "todos": todos}},
        {"request": "cursor/update_todos", "params": {"todos": done, "merge": True}},
    ]
    adapter = await agent(*acts, kind="cursor-agent", modes=EVERY_MODE, signed_in="cursor_login")
    answers = [Ruling(decision="once", answers=[[each]]) for each in ("This", "Another")]
    heard = await take_turn(adapter, Heard(*answers, DENY))
    picked, own, plan, _ = (each["outcome"] for each in acp.heard(tmp_path))
    assert picked["answers"] == [{"questionId": "q", "selectedOptionIds": ["a"]}]
    assert "Another" in own["reason"]
    assert plan["outcome"] == "rejected"
    assert [each.status for each in heard.steps["plan"].plan] == ["completed", "pending"]


@pytest.mark.parametrize("pictures", [True, False])
async def test_pictures_are_sent_where_they_are_taken_and_come_back(agent, tmp_path, pictures):
    image = {"type": "image", "mimeType": "image/png", "data": base64.b64encode(b"png").decode()}
    files = [File(name="a.png", media_type="image/png", data=b"png"), File(name="b", data=b"b")]
    heard = await take_turn(await agent(chunk("", content=image), pictures=pictures), files=files)
    assert acp.heard(tmp_path, "session/prompt")[0]["prompt"][1:] == [image] * pictures
    assert [(file.name, file.data) for file in heard.files] == [("picture.png", b"png")]


async def test_history_that_is_replayed_is_not_shown(agent):
    heard = await take_turn(await agent(resume="load"), resume_id="old")
    assert (heard.text, heard.steps, heard.resume_id) == ("Done.", {}, "old")


async def test_a_program_that_cannot_resume_gives_no_id(agent):
    assert (await take_turn(await agent(resume=None))).resume_id is None


@pytest.mark.parametrize("options", [{"forgetful": True}, {"resume": None}])
async def test_a_failed_resume_comes_before_any_work(agent, tmp_path, options):
    failed = await failure(take_turn(await agent(**options), resume_id="old"))
    assert (failed.code, acp.prompts(tmp_path)) == ("resume_failed", [])


async def test_conversations_are_those_of_its_folder_newest_first(agent, tmp_path):
    sessions = [
        {"sessionId": "undated", "cwd": str(tmp_path), "updatedAt": "lately"},
        {"sessionId": "elsewhere", "cwd": str(tmp_path.parent)},
        {"sessionId": "new", "cwd": str(tmp_path), "updatedAt": "1970-01-01T00:00:02Z"},
    ]
    found = await (await agent(sessions=sessions)).conversations()
    assert [(each.resume_id, each.updated_at) for each in found] == [
        ("new", 2000),
        ("undated", None),
    ]


@pytest.mark.parametrize("legacy", [False, True])
async def test_models_are_listed_and_chosen(agent, tmp_path, legacy):
    adapter = await agent(legacy=legacy, setup={"model": "large"})
    checkup = await adapter.check()
    assert (checkup.version, [each.id for each in checkup.models]) == ("1.2.3", ["small", "large"])
    assert acp.prompts(tmp_path) == []
    await take_turn(adapter)
    if legacy:
        assert acp.heard(tmp_path, "session/set_model")[0]["modelId"] == "large"
        assert acp.heard(tmp_path, "session/set_mode")[0]["modeId"] == "default"
    else:
        assert chosen(tmp_path) == [("model", "large"), ("mode", "default")]


async def test_noise_long_lines_and_unknown_messages_do_no_harm(agent, tmp_path):
    acts = [
        {"print": "Loading…\n[1]\n" + '{"id": 3, "level": "info"}'},
        {"update": {"sessionUpdate": "from_the_future"}},
        {"update": {"sessionUpdate": "tool_call"}},
        {"request": "fs/write_text_file", "params": {"path": "a.txt", "content": "x"}},
        chunk("Hmm.", sessionUpdate="agent_thought_chunk"),
        chunk("x" * 200_000, messageId="1"),
        chunk("An API Error is ", messageId="2"),
        chunk("likely.", messageId="2"),
    ]
    heard = await take_turn(await agent(*acts))
    assert heard.text == "x" * 200_000 + "\n\nAn API Error is likely."
    assert acp.heard(tmp_path)[0]["code"] == -32601


CODEX_FAILS = {
    "sessionUpdate": "session_info_update",
    "_meta": {"codex": {"threadStatus": {"type": "systemError"}}},
}


@pytest.mark.parametrize(
    ("acts", "options", "code", "words"),
    [
        ([], {"signed_in": False}, "not_signed_in", "claude auth login"),
        ([], {"version": 2}, "agent_garbled", "version 2"),
        ([], {"setup": {"model": "huge"}}, "agent_failed", "“huge”"),
        ([{"exit": 3, "stderr": "Out of memory"}], {}, "agent_crashed", "Out of memory"),
        ([{"print": "Usage: ace"}, {"exit": 0}], {}, "agent_garbled", "Usage: ace"),
        (["API Error: 500", {"fail": "Overloaded"}], {}, "agent_failed", "Overloaded"),
        ([{"update": CODEX_FAILS}, "Over quota"], {}, "agent_failed", "Over quota"),
        ([{"stop": "max_tokens"}], {}, "agent_failed", "go on"),
    ],
)
async def test_a_failure_is_no_reply_and_has_a_next_step(agent, acts, options, code, words):
    heard = Heard()
    failed = await failure(take_turn(await agent(*acts, kind="claude-acp", **options), heard))
    assert (failed.code, heard.text) == (code, "")
    assert words in str(failed)
    assert failed.hint


@pytest.mark.parametrize("act", [{"hang": True}, EDIT, {"wait": "never"}])
async def test_stop_cancels_the_turn_and_then_ends_the_program(agent, tmp_path, monkeypatch, act):
    if deaf := "wait" in act:
        monkeypatch.setattr("greenroom.agents.external.acp.adapter.CANCEL_SECONDS", 0.05)
    heard = Heard()
    turn = asyncio.create_task(take_turn(await agent("Working.", act), heard))
    await soon(lambda: heard.requests if act is EDIT else heard.text)
    turn.cancel()
    await asyncio.wait([turn])
    assert turn.cancelled()
    assert len(acp.heard(tmp_path, "session/cancel")) == (not deaf)
    assert acp.heard(tmp_path) == [{"outcome": {"outcome": "cancelled"}}] * (act is EDIT)
    assert not psutil.pid_exists(acp.heard(tmp_path, "start")[0]["pid"])
