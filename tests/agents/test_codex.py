"""The Codex adapter, against a stand-in that prints what Codex 0.177 does."""

import asyncio
import json
import os
import sys
from pathlib import Path

import pytest

from greenroom.agents.external.adapter import Began, File, Surroundings, Task
from greenroom.agents.external.codex import KINDS
from greenroom.agents.external.codex.placeholders import swept
from greenroom.agents.external.codex.steps import command_line
from greenroom.core.approvals import Ruling
from greenroom.core.config import Config
from greenroom.core.errors import AgentFailed
from greenroom.core.setups import AgentSetup
from greenroom.core.steps import Step
from tests.support.agents import add_agent, outcome, rule, waiting
from tests.support.server import ok

STANDIN = Path(__file__).parent / "standins" / "codex.py"
STARTED = {"result": {"turn": {"id": "turn"}}}
ONCE, ALWAYS, DENY = (Ruling(decision=each) for each in ("once", "always", "deny"))


def note(method, **params):
    return {"method": method, "params": {"threadId": "thread", "turnId": "turn"} | params}


def wish(method, number=0, **params):
    return note(method, **params) | {"id": number}


def began(**item):
    return note("item/started", item=item)


def ended(**item):
    return note("item/completed", item=item)


def said(text, name="said"):
    return ended(type="agentMessage", id=name, text=text)


def finished(status="completed", **error):
    return note("turn/completed", turn={"id": "turn", "status": status, "error": error or None})


def refusal(message):
    return [[{"error": {"code": -32600, "message": message}}]]


def to_run(command, number=0, **params):
    return wish("item/commandExecution/requestApproval", number, command=command, **params)


def answering(*answers):
    return Ruling(decision="once", answers=list(answers))


class Codex:
    """The stand-in, and the line that its adapter reports to. Without a ruling, a request waits."""

    def __init__(self, folder):
        self.folder, self._script = folder, folder / "script.json"
        self.command = [sys.executable, "-I", "-S", str(STANDIN), str(self._script)]
        self.outputs, self.asked, self.rulings = [], [], asyncio.Queue()
        self.waits, self.withdrawn = asyncio.Event(), 0

    def script(self, *turn, then=(), **methods):
        """`then` follows the last answer. In a method's name, `_` stands for `/`."""
        script = {"turn/start": [[STARTED, *turn]]}
        script["answered"] = [[]] * (
            sum("id" in each for each in turn if isinstance(each, dict)) - 1
        )
        script["answered"].append(list(then))
        script |= {name.replace("_", "/"): replies for name, replies in methods.items()}
        self._script.write_text(json.dumps(script))

    def adapter(self, **fields):
        usual = {"folder": str(self.folder), "command": self.command}
        setup = AgentSetup(id="c", name="Codex", type="codex", **usual | fields)
        environment = {"SYSTEMROOT": os.environ.get("SYSTEMROOT", ""), "MY_KEY": "sk-secret"}
        surroundings = Surroundings(config=Config(home=self.folder), environment=environment)
        return KINDS[0].adapter(setup, surroundings)

    async def run(self, *rulings, resume_id=None, files=(), **fields):
        for ruling in rulings:
            self.rulings.put_nowait(ruling)
        task = Task(id="task", prompt="Hello", resume_id=resume_id, files=list(files))
        await self.adapter(**fields).run(task, self)

    def emit(self, output):
        self.outputs.append(output)

    async def ask(self, request):
        self.asked.append(request)
        self.waits.set()
        try:
            return await self.rulings.get()
        except asyncio.CancelledError:
            self.withdrawn += 1
            raise

    @property
    def text(self):
        return "".join(each for each in self.outputs if isinstance(each, str))

    @property
    def steps(self):
        return list({each.id: each for each in self.outputs if isinstance(each, Step)}.values())

    @property
    def heard(self):
        return list(map(json.loads, self._script.with_suffix(".log").read_text().splitlines()))

    @property
    def answers(self):
        return [each.get("result") for each in self.heard if "method" not in each]

    def calls(self, method):
        return [each["params"] for each in self.heard if each.get("method") == method]


@pytest.fixture
def codex(tmp_path):
    return Codex(tmp_path)


def test_a_room_approves_its_edit_and_it_resumes(room, codex):
    changes = [{"path": str(codex.folder / "a.py"), "kind": {"type": "add"}, "diff": "x = 1\n"}]
    edit = {"type": "fileChange", "id": "edit", "changes": changes}
    request = wish("item/fileChange/requestApproval", itemId="edit")
    codex.script(began(**edit), request, then=[ended(**edit), said("Done."), finished()])
    add_agent(room, "Codex", "codex", folder=codex.folder, command=codex.command)
    posted = room.post("@Codex write it")
    approval = waiting(room)
    assert approval["request"]["diffs"] == [
        {"path": "a.py", "patch": "@@ -0,0 +1 @@\n+x = 1", "operation": "create", "movedFrom": ""}
    ]
    ok(rule(room, approval, "always"))
    [reply] = outcome(room, posted)
    assert (reply["text"], [step["status"] for step in reply["steps"]]) == ("Done.", ["done"])
    room.ask("@Codex again")
    assert codex.answers == [{"decision": "accept"}] * 2
    assert [call["threadId"] for call in codex.calls("thread/resume")] == ["thread"]
    [seat] = ok(room.api.get(f"{room.path}/agents"))
    assert seat["resumeCommand"].endswith(" resume thread")


async def test_text_streams_once_and_only_its_own(codex):
    codex.script(
        "Not JSON",
        note("something/new", item=3),
        began(type="somethingNew", id="new"),
        *(note("item/agentMessage/delta", itemId="a", delta=word) for word in ("One ", "two.")),
        said("One two.", "a"),
        note("item/agentMessage/delta", itemId="b", delta="A subagent.", threadId="other"),
        note("turn/completed", turn={"id": "x", "status": "failed"}, threadId="other"),
        said("x" * 200_000),
        finished(),
    )
    await codex.run()
    assert codex.outputs[0] == Began(resume_id="thread")
    assert (codex.text, codex.steps) == ("One two.\n\n" + "x" * 200_000, [])


async def test_items_become_steps(codex):
    changes = [
        {
            "path": "a",
            "kind": {"type": "update", "move_path": "b"},
            "diff": "@@\n+x\n\n\nMoved to: b",
        },
        {"path": "c", "kind": {"type": "delete"}, "diff": "bye\n"},
    ]
    command = {"type": "commandExecution", "command": "/bin/bash -lc 'cat a'"}
    mcp = {"type": "mcpToolCall", "server": "desk", "tool": "find", "arguments": {"q": "é"}}
    codex.script(
        note("turn/plan/updated", plan=[{"step": "Look", "status": "inProgress"}]),
        ended(**command, id="1", commandActions=[{"type": "read"}], aggregatedOutput="x\n"),
        ended(**command, id="2", aggregatedOutput="No.", exitCode=2),
        ended(type="fileChange", id="3", changes=changes, status="declined"),
        ended(**mcp, id="4", result={"content": [{"type": "text", "text": "Found."}]}),
        ended(**mcp, id="5", status="failed", error={"message": "Gone."}),
        ended(type="webSearch", id="6", query="tides"),
        ended(type="imageGeneration", id="7", revisedPrompt="A wave", result="UE5H"),
        began(**command, id="8"),
        note("item/commandExecution/outputDelta", itemId="8", delta="Still going"),
        finished(),
    )
    await codex.run()
    assert [(step.kind, step.title, step.status, step.result) for step in codex.steps] == [
        ("plan", "", "done", ""),
        ("read", "cat a", "done", "x"),
        ("execute", "cat a", "failed", "No.\nExit status 2"),
        ("edit", "a, b, c", "failed", ""),
        ("other", "desk.find", "done", "Found."),
        ("other", "desk.find", "failed", "Gone."),
        ("search", "tides", "done", ""),
        ("other", "A wave", "done", ""),
        ("execute", "cat a", "done", "Still going"),
    ]
    assert [(item.text, item.status) for item in codex.steps[0].plan] == [("Look", "in_progress")]
    patches = [(diff.path, diff.patch) for diff in codex.steps[3].diffs]
    assert patches == [("b", "@@\n+x"), ("c", "@@ -1 +0,0 @@\n-bye")]
    operations = [(diff.operation, diff.moved_from) for diff in codex.steps[3].diffs]
    assert operations == [("move", "a"), ("delete", "")]
    assert [each.data for each in codex.outputs if isinstance(each, File)] == [b"PNG"]


@pytest.mark.parametrize(
    ("command", "cwd", "shown"),
    [
        ("/bin/zsh -lc 'make test'", ".", "make test"),
        ("/bin/sh -c ls", "my docs", "cd 'my docs' && ls"),
        ("./bash -lc ls", None, "./bash -lc ls"),
        ("echo 'unclosed", None, "echo 'unclosed"),
    ],
)
def test_a_command_is_shown_with_all_that_matters(tmp_path, command, cwd, shown):
    assert command_line(command, cwd, str(tmp_path)) == shown


async def test_it_is_only_ever_allowed_once(codex):
    network = {"network": {"enabled": True}}
    outward = [{"path": "a", "kind": {"type": "update", "move_path": "../a"}}]
    codex.script(
        to_run("make", reason="To\nbuild."),
        to_run("y", 1, kind="writeStdin"),
        wish("item/permissions/requestApproval", 2, permissions=network),
        began(type="fileChange", id="move", changes=outward),
        wish("item/fileChange/requestApproval", 3, itemId="move"),
        wish("item/fileChange/requestApproval", 4, itemId="unannounced"),
        wish("something/new", 5),
        then=[finished()],
    )
    await codex.run(ALWAYS, ONCE, ONCE, DENY, DENY)
    assert [request.scope for request in codex.asked] == ["make", None, None, None, None]
    assert codex.asked[0].detail == "make\n\n# To build."
    assert not any(request.inside for request in codex.asked)
    accept, decline = {"decision": "accept"}, {"decision": "decline"}
    granted = {"permissions": network, "scope": "turn"}
    assert codex.answers == [accept, accept, granted, decline, decline, None]


async def test_the_reason_for_a_denial_comes_before_it(codex):
    codex.script(to_run("rm a"), then=[finished()])
    await codex.run(Ruling(decision="deny", note="Keep it."))
    steer, answer = codex.heard[-2:]
    assert steer["params"]["input"] == [{"type": "text", "text": "Keep it."}]
    assert answer == {"id": 0, "result": {"decision": "decline"}}


async def test_a_request_that_it_drops_is_withdrawn(codex):
    dropped = note("serverRequest/resolved", requestId=0)
    then = [[dropped, to_run("b", 2)], [finished()]]
    codex.script(to_run("a"), wish("something/new", 1), answered=then)
    running = asyncio.create_task(codex.run())
    while len(codex.asked) < 2:
        codex.waits.clear()
        await codex.waits.wait()
    codex.rulings.put_nowait(ONCE)
    await running
    assert (codex.withdrawn, codex.heard[-1]["id"]) == (1, 2)


async def test_questions_and_mcp_requests(codex):
    questions = [
        {"id": "key", "question": "Your key?", "isSecret": True},
        {"id": "day", "question": "When?", "options": [{"label": "Now", "description": "At once"}]},
    ]
    fields = {
        "size": {"type": "string", "oneOf": [{"const": "l", "title": "Large"}]},
        "count": {"type": "integer", "title": "How many?"},
        "gift": {"type": "boolean"},
        "extras": {"type": "array", "items": {"enum": ["bag", "bow"]}},
    }
    call = {"codex_approval_kind": "mcp_tool_call", "tool_name": "buy", "tool_params": {"n": 1}}
    elicit = "mcpServer/elicitation/request"
    codex.script(
        wish("item/tool/requestUserInput", questions=questions),
        began(type="mcpToolCall", id="call", server="shop", tool="buy", arguments={"n": 1}),
        wish(elicit, 1, serverName="shop", mode="form", _meta=call),
        wish(elicit, 2, serverName="shop", mode="form", requestedSchema={"properties": fields}),
        wish(elicit, 3, serverName="shop", mode="url"),
        then=[finished()],
    )
    await codex.run(answering(["Now"]), ONCE, answering(["Large"], ["2"], ["No"], ["bag", "bow"]))
    question, approval, form = codex.asked
    assert [(each.text, each.choices[0].label) for each in question.questions] == [("When?", "Now")]
    assert approval.scope == "shop.buy with any arguments"
    assert (approval.step_id, approval.detail) == ("call", '{"n": 1}')
    assert [each.several for each in form.questions] == [False, False, False, True]
    filled = {"size": "l", "count": 2, "gift": False, "extras": ["bag", "bow"]}
    assert codex.answers == [
        {"answers": {"day": {"answers": ["Now"]}}},
        {"action": "accept", "content": {}},
        {"action": "accept", "content": filled},
        {"action": "decline", "content": None},
    ]


@pytest.mark.parametrize("ruling", [answering(["Now"]), DENY])
async def test_an_answer_that_comes_late_begins_a_further_turn(codex, ruling):
    aside = ended(type="agentMessage", id="q", text="When?", questions=[{"title": "When?"}])
    turns = [[STARTED, aside, finished()], [STARTED, said("Good."), finished()]]
    codex.script(turn_start=turns, turn_steer=refusal("no active turn to steer"))
    await codex.run(ruling)
    inputs = [call["input"][0]["text"] for call in codex.calls("turn/start")]
    expected = (["Hello", "> When?\nNow"], "Good.") if ruling.allowed else (["Hello"], "")
    assert (inputs, codex.text) == expected


@pytest.mark.parametrize(
    ("permission", "approval", "sandbox"),
    [
        ("ask", "untrusted", "workspaceWrite"),
        ("acceptEdits", "untrusted", "workspaceWrite"),
        ("plan", "on-request", "readOnly"),
    ],
)
async def test_every_turn_restates_the_policy(codex, permission, approval, sandbox):
    codex.script(finished())
    await codex.run(permission=permission, model="big")
    await codex.run(permission=permission, model="big", resume_id="thread")
    turns = codex.calls("turn/start")
    assert [turn["sandboxPolicy"]["type"] for turn in turns] == [sandbox] * 2
    calls = [*codex.calls("thread/start"), *codex.calls("thread/resume"), *turns]
    stated = [(call["approvalPolicy"], call["approvalsReviewer"], call["model"]) for call in calls]
    assert stated == [(approval, "user", "big")] * 4


async def test_pictures_go_inline(codex):
    codex.script(finished())
    kinds = ("image/png", "image/svg+xml", "text/plain")
    await codex.run(files=[File(name="a", media_type=kind, data=b"PNG") for kind in kinds])
    [turn] = codex.calls("turn/start")
    assert turn["input"][1:] == [{"type": "image", "url": "data:image/png;base64,UE5H"}]


async def test_stopping_interrupts_it_first(codex):
    codex.script(to_run("sleep 600"))
    running = asyncio.create_task(codex.run())
    await codex.waits.wait()
    running.cancel()
    with pytest.raises(asyncio.CancelledError):
        await running
    assert codex.calls("turn/interrupt") == [{"threadId": "thread", "turnId": "turn"}]
    assert (codex.withdrawn, codex.answers) == (1, [])


async def test_only_new_and_empty_placeholders_are_removed(tmp_path):
    (tmp_path / ".codex").mkdir()
    async with swept(str(tmp_path)):
        (tmp_path / ".aws").mkdir()
        (tmp_path / ".git" / "objects").mkdir(parents=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == [".codex", ".git"]


def turn_of(*messages):
    return {"turn_start": [[STARTED, *messages]]}


OFFLINE = {
    "message": "Reconnecting... waiting for network",
    "codexErrorInfo": {"responseStreamDisconnected": {"httpStatusCode": None}},
}
REFUSED = {"httpConnectionFailed": {"httpStatusCode": 401}}


@pytest.mark.parametrize(
    ("script", "code", "words"),
    [
        ({"account_read": [[{"result": {"requiresOpenaiAuth": True}}]]}, "not_signed_in", "login"),
        ({"thread_resume": refusal("no rollout found")}, "resume_failed", "no rollout found"),
        ({"thread_resume": refusal("already has an active writer")}, "agent_failed", "Close it"),
        ({"thread_resume": refusal("failed to load configuration")}, "agent_failed", "terminal"),
        ({"thread_resume": [[{"result": {"thread": 3}}]]}, "agent_garbled", "Update"),
        ({"initialize": [["Unknown command", 2]]}, "agent_crashed", "Unknown command"),
        (turn_of(3), "agent_crashed", "status 3"),
        (turn_of(note("item/started", item="?")), "agent_garbled", "Update"),
        (turn_of(finished("interrupted")), "agent_failed", "interrupted"),
        (
            turn_of(*[note("error", error=OFFLINE, willRetry=True)] * 3),
            "agent_unreachable",
            "proxy",
        ),
        (
            turn_of(finished("failed", message="Bad key sk-secret", codexErrorInfo=REFUSED)),
            "not_signed_in",
            "Bad key $MY_KEY",
        ),
        (
            turn_of(finished("failed", message="Full.", codexErrorInfo="contextWindowExceeded")),
            "agent_failed",
            "new conversation",
        ),
    ],
)
async def test_a_failure_gives_the_next_step(codex, script, code, words):
    codex.script(**script)
    with pytest.raises(AgentFailed) as failure:
        await codex.run(resume_id="thread")
    assert (failure.value.code, codex.text) == (code, "")
    assert words in str(failure.value)


async def test_a_missing_program_says_how_to_get_it(codex):
    with pytest.raises(AgentFailed, match="npm install -g @openai/codex"):
        await codex.adapter(command=[str(codex.folder / "codex")]).check()


async def test_the_checkup_and_past_conversations_spend_no_turn(codex):
    pages = [
        [{"result": {"data": [{"model": "big", "displayName": "Big"}], "nextCursor": "2"}}],
        [{"result": {"data": [{"model": "small"}]}}],
    ]
    threads = [{"id": "a", "name": "Named", "updatedAt": 2}, {"id": "b", "preview": "First\nwords"}]
    codex.script(model_list=pages, thread_list=[[{"result": {"data": threads}}]])
    checkup = await codex.adapter().check()
    assert (checkup.version, checkup.detail) == ("0.177.3", "Signed in with ChatGPT.")
    assert [model.id for model in checkup.models] == ["big", "small"]
    past = [tuple(dict(each).values()) for each in await codex.adapter().conversations()]
    assert past == [("a", "Named", 2000), ("b", "First words", None)]
    assert str(codex.folder) in codex.calls("thread/list")[0]["cwd"]
    assert not codex.calls("thread/start")
