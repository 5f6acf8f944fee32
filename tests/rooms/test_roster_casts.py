"""Agents that have a setup, as the people of one room meet them."""

import shlex

from greenroom.rooms.roster_casts import in_terminal
from tests.agents.standins import acp
from tests.support.agents import add_agent, change, outcome, rule, set_up, waiting
from tests.support.server import ok, refusal


def agents(room):
    return ok(room.api.get(f"{room.path}/agents"))


def bring(room, setup_id):
    return ok(room.api.post(f"{room.path}/agents", json={"setup": setup_id}))["cast"][-1]


def take_up(room, resume_id, agent="ace"):
    return room.api.put(f"{room.path}/agents/{agent}/conversation", json={"resumeId": resume_id})


def test_it_is_cast_under_short_free_names(server, tmp_path):
    room = server.room("agents: [{id: ann}]")
    ok(room.api.delete(f"{room.path}/cast/ann"))
    names = ["Claude Code", "Claude Code", "My reviewer", "All", "!"]
    setup = {"folder": tmp_path, "command": acp.command(tmp_path)}
    cast = [bring(room, set_up(server, name, "claude-acp", **setup)) for name in names]
    assert [(each["id"], each["name"], each["onlyWhenAddressed"]) for each in cast] == [
        ("claude", "Claude Code", False),
        ("claude2", "Claude Code 2", True),
        ("my-reviewer", "My reviewer", True),
        ("all2", "All 2", True),
        ("claude3", "!", True),
    ]
    assert all(each["avatar"] and each["type"] == "external" for each in cast)
    assert room.speakers("@Claude Code 2 hello") == ["Claude Code 2"]


def test_only_those_granted_see_its_folder_and_how_to_resume(room, tmp_path):
    (folder := tmp_path / "it's mine; $HOME").mkdir()
    setup_id = add_agent(room, "Ace", "codex-acp", folder=folder, command=acp.command(tmp_path))
    member, guest = room.join("member"), room.join("guest")
    ok(take_up(room, "one two"))
    for outsider in (member, guest):
        [seen] = agents(outsider)
        assert (seen["agentId"], seen["mayUse"], seen["status"]) == ("ace", False, "ready")
        assert not (seen["folder"] or seen["resumeId"] or seen["resumeCommand"])
    afresh = f"{room.path}/agents/ace/conversation"
    assert refusal(member.api.delete(afresh)) == (403, "not_granted")

    change(room.server, setup_id, granted=[ok(member.api.get("/api/me"))["id"]])
    [seen] = agents(member)
    assert seen["resumeCommand"] == in_terminal(
        str(folder.resolve()), ["codex", "resume", "one two"]
    )
    assert refusal(take_up(member, "another")) == (403, "forbidden")
    ok(member.api.delete(afresh))
    assert agents(room)[0]["resumeCommand"] is None


def test_the_resume_command_is_quoted_for_the_folders_system():
    posix = in_terminal("/it's mine; $HOME", ["claude", "--resume", "a b"])
    assert shlex.split(posix) == ["cd", "/it's mine; $HOME", "&&", "claude", "--resume", "a b"]
    windows = in_terminal("C:\\it's $mine", ["codex", "resume", "1"])
    assert windows == "cd -LiteralPath 'C:\\it''s $mine'; & 'codex' 'resume' '1'"


def test_it_takes_up_a_conversation_from_its_terminal(room, tmp_path):
    sessions = [{"sessionId": "earlier", "cwd": str(tmp_path.resolve()), "title": "Fix the build"}]
    command = acp.command(tmp_path, {"run": "make"}, sessions=sessions)
    setup_id = add_agent(room, "Ace", "acp", folder=tmp_path, command=command)
    room.ask("@Ann the password is swordfish")
    [past] = ok(room.api.get(f"/api/admin/agents/{setup_id}/conversations"))
    assert past["title"] == "Fix the build"
    assert refusal(take_up(room, "--flag")) == (400, "bad_conversation")
    assert refusal(take_up(room, "earlier", "ann")) == (400, "no_conversation")
    ok(take_up(room, past["resumeId"]))

    posted = room.post("@Ace go on")
    asked = waiting(room)
    assert agents(room)[0]["status"] == "working"
    assert refusal(take_up(room, "another")) == (409, "agent_working")
    ok(rule(room, asked))
    outcome(room, posted)
    [prompt] = acp.heard(tmp_path, "session/prompt")
    assert prompt["sessionId"] == "earlier" and "swordfish" in prompt["prompt"][0]["text"]
