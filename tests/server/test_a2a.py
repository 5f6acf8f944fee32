"""A room's published agents, called by the SDK's own client and by another room."""

from contextlib import AsyncExitStack
from uuid import uuid4

import httpx2
import pytest
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory
from a2a.helpers import get_artifact_text, get_message_text
from a2a.types import (
    CancelTaskRequest,
    GetTaskRequest,
    Message,
    Part,
    Role,
    SendMessageRequest,
    SubscribeToTaskRequest,
    TaskState,
)
from a2a.utils import errors
from starlette.requests import Request
from starlette.responses import JSONResponse

from tests.support.agents import add_agent, change, outcome
from tests.support.model import Refuse, Say
from tests.support.remote import serving
from tests.support.server import ok, refusal, until

CARD = "/.well-known/agent-card.json"


def admit(room, role="guest"):
    return ok(room.api.post(f"{room.path}/callers", json={"name": "Script", "role": role}))


def bearer(caller):
    return {"Authorization": f"Bearer {caller['token']}"}


@pytest.fixture
async def connect(room):
    async with AsyncExitStack() as stack:

        async def connect(caller, agent="ann", version="1.0", **config):
            http = httpx2.AsyncClient(
                headers=bearer(caller), trust_env=False, verify=False, timeout=60
            )
            await stack.enter_async_context(http)
            url = f"{room.server.url}{room.path}/a2a/{agent}"
            card = await A2ACardResolver(http, url).get_agent_card()
            [kept] = [i for i in card.supported_interfaces if i.protocol_version == version]
            del card.supported_interfaces[:]
            card.supported_interfaces.append(kept)
            return ClientFactory(ClientConfig(httpx_client=http, **config)).create(card)

        yield connect


def send(client, text, *parts, **fields):
    fields = {"message_id": str(uuid4()), "role": Role.ROLE_USER} | fields
    message = Message(parts=[Part(text=text), *parts], **fields)
    return client.send_message(SendMessageRequest(message=message))


async def task_of(client, text, *parts, **fields):
    [event] = [each async for each in send(client, text, *parts, **fields)]
    return event.task


def test_a_token_opens_its_rooms_cards_and_nothing_else(server, room):
    caller, other = admit(room), server.room()
    api, card = server.client(caller["token"]), f"{room.path}/a2a/ann{CARD}"
    listed = ok(room.api.get(f"{room.path}/callers"))
    assert listed["cards"][0]["url"] == server.url + card
    assert [each["name"] for each in listed["callers"]] == ["Script"]
    assert caller["token"] not in str(listed)
    assert ok(room.api.get(f"{room.path}/invitations")) == []

    assert ok(api.get(card))["url"] == f"{server.url}{room.path}/a2a/ann"
    assert refusal(server.client().get(card)) == (401, "not_signed_in")
    assert refusal(api.get(f"{other.path}/a2a/ann{CARD}")) == (404, "no_such_room")
    assert refusal(api.get(f"{room.path}/messages")) == (401, "not_signed_in")
    assert refusal(room.api.delete(f"{other.path}/callers/{caller['id']}"))[0] == 404

    ok(room.api.delete(f"{room.path}/callers/{caller['id']}"))
    assert refusal(api.get(card)) == (401, "not_signed_in")
    assert ok(room.api.get(f"{room.path}/callers"))["callers"] == []


def test_behind_a_proxy_the_card_names_the_public_address(server, room):
    path, public = f"{room.path}/a2a/ann", "https://room.example"
    ok(server.api.put("/api/admin/share", json={"publicUrl": public}))
    try:
        for headers in {"Host": "room.example"}, {"X-Forwarded-For": "127.0.0.1"}:
            assert ok(room.api.get(path + CARD, headers=headers))["url"] == public + path
        assert ok(room.api.get(path + CARD))["url"] == server.url + path
    finally:
        ok(server.api.put("/api/admin/share", json={}))


@pytest.mark.parametrize("version", ["1.0", "0.3"])
async def test_a_reply_streams_from_the_room(room, model, connect, version):
    gate = model.gate()
    model.script("Ann", Say("It is on ", gate, "Tuesday."))
    client, text = await connect(admit(room), version=version), ""
    async for event in send(client, "When, @Bob and @all?", context_id="mine"):
        if event.HasField("artifact_update"):
            text += get_artifact_text(event.artifact_update.artifact, "")
            gate.set()

    last = event.status_update
    assert (text, last.context_id) == ("It is on Tuesday.", "mine")
    assert last.status.state == TaskState.TASK_STATE_COMPLETED
    assert [each["author"] for each in room.messages()] == ["Script", "Ann"]
    [reply] = (await client.get_task(GetTaskRequest(id=last.task_id))).artifacts
    assert get_artifact_text(reply) == "It is on Tuesday."


async def test_a_message_is_answered_once_and_its_task_is_the_senders(room, model, connect):
    model.script("Ann", "Tuesday.", Refuse())
    client = await connect(admit(room), streaming=False)
    task = await task_of(client, "/clear", message_id="m1")
    assert get_artifact_text(task.artifacts[0]) == "Tuesday."
    assert await task_of(client, "/clear", message_id="m1") == task
    with pytest.raises(errors.TaskNotCancelableError):
        await client.cancel_task(CancelTaskRequest(id=task.id))
    with pytest.raises(errors.TaskNotFoundError):
        await (await connect(admit(room))).get_task(GetTaskRequest(id=task.id))

    failed = (await task_of(client, "Again?")).status
    assert failed.state == TaskState.TASK_STATE_FAILED
    assert "Ann could not answer" in get_message_text(failed.message)


@pytest.mark.parametrize("role", ["guest", "member"])
async def test_a_caller_cancels_its_tasks(room, model, connect, role):
    model.script("Ann", Say("Let me think. ", model.gate()))
    caller = admit(room, role)
    client = await connect(caller, streaming=False, polling=True)
    running, waiting = await task_of(client, "One"), await task_of(client, "Two")
    assert waiting.status.state == TaskState.TASK_STATE_SUBMITTED
    events = (await connect(caller)).subscribe(SubscribeToTaskRequest(id=running.id))
    assert (await anext(events)).task.status.state == TaskState.TASK_STATE_WORKING

    for task in waiting, running:
        cancelled = await client.cancel_task(CancelTaskRequest(id=task.id))
        assert cancelled.status.state == TaskState.TASK_STATE_CANCELED
    *_, last = [event async for event in events]
    assert last.status_update.status.state == TaskState.TASK_STATE_CANCELED


async def test_revoking_ends_a_stream(room, model, connect):
    model.script("Ann", Say("", model.gate(), "A secret."))
    caller = admit(room)
    events = send(await connect(caller), "Tell me")
    await anext(events)
    ok(room.api.delete(f"{room.path}/callers/{caller['id']}"))
    with pytest.raises(errors.InvalidRequestError, match="not in it"):
        async for _ in events:
            pass


async def test_grants_and_files_follow_the_callers_role(room, connect):
    async def echo(scope, receive, send):
        files = (await Request(scope, receive).json())["files"]
        urls = [f"data:text/plain;base64,{each['data']}" for each in files]
        await JSONResponse({"text": "Back.", "media_urls": urls})(scope, receive, send)

    guest, member, note = admit(room), admit(room, "member"), Part(raw=b"hi", filename="../a.txt")
    async with serving(lambda _: echo) as url:
        setup_id = add_agent(room, "Far", "http", url=url, granted=[guest["id"]])
        for caller in guest, member:
            with pytest.raises(errors.InvalidRequestError, match="granted"):
                await task_of(await connect(caller, "far"), "Work")
        with pytest.raises(errors.InvalidRequestError, match="may send files"):
            await task_of(await connect(guest), "Read", note)
        assert room.messages() == []

        change(room.server, setup_id, granted=[member["id"]])
        task = await task_of(await connect(member, "far", streaming=False), "Read", note)
    assert [part.text or part.raw for part in task.artifacts[0].parts] == ["Back.", b"hi"]
    assert room.messages()[0]["files"][0]["name"] == "a.txt"


def test_bad_calls_get_json_rpc_errors(server, room):
    api = server.client(admit(room)["token"])

    def code(method, **params):
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        sent = api.post(f"{room.path}/a2a/ann", json=body, headers={"A2A-Version": "1.0"})
        return ok(sent)["error"]["code"]

    hello = {"messageId": "m", "parts": [{"text": "Hi"}]}
    for message in 3, {}, hello | {"parts": []}, hello | {"contextId": "x" * 200}:
        assert code("SendMessage", message=message) == -32602
    assert code("SendMessage", message=hello | {"taskId": "x"}) == code("GetTask", id="x") == -32001
    assert (code("CreateTaskPushNotificationConfig"), code("Dance")) == (-32003, -32601)
    assert room.messages() == []


def test_one_room_adds_the_agent_of_another(server, room, model):
    there, gate = server.room(), model.gate()
    caller = admit(there)
    card = ok(there.api.get(f"{there.path}/callers"))["cards"][1]["url"]
    setup_id = add_agent(room, "Far", "a2a", url=card, headers=bearer(caller))
    tested = ok(server.api.post(f"/api/admin/agents/{setup_id}/test"))
    assert "“Bob”" in tested["checkup"]["detail"]

    model.script("Bob", "Tuesday.", Say("Let me think about that. ", gate))
    assert [each["text"] for each in room.ask("@Far when?")] == ["Tuesday."]

    with room.events() as events:
        posted = room.post("@Far why?")
        events.until("text_delta")
    ok(room.api.post(f"{room.path}/stop"))
    assert outcome(room, posted)[0]["interrupted"]
    until(lambda: there.messages()[-1]["interrupted"])
    assert "when?" not in there.messages()[-2]["text"]

    ok(there.api.delete(f"{there.path}/callers/{caller['id']}"))
    assert room.ask("@Far hello?")[0]["error"]["code"] == "not_signed_in"
