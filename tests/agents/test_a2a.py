"""The A2A adapter, against agents that the SDK's own server runs."""

import asyncio
from contextlib import AsyncExitStack

import httpx2
import pytest
from a2a.helpers import new_data_part, new_task_from_user_message, new_text_message
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes, create_rest_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill, Part, TaskState
from a2a.utils.errors import InvalidParamsError
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.responses import JSONResponse

from greenroom.agents.external.a2a.cards import endpoint
from greenroom.agents.external.adapter import RESUME_FAILED, File
from greenroom.core.errors import AgentFailed
from tests.support.remote import Heard, adapter, serving

EVERY_WAY = pytest.mark.parametrize(
    "way",
    [{}, {"streaming": False}, {"version": "0.3"}, {"binding": "HTTP+JSON"}],
    ids=["streamed", "polled", "0.3", "rest"],
)


class Agent(AgentExecutor):
    """`work(task)` does each task, given the SDK's updater with `say` and `message` added."""

    def __init__(self, work):
        self.work, self.messages, self.headers = work, [], []
        self.cancelled, self.cut = asyncio.Event(), False

    async def execute(self, context, queue):
        self.messages.append(context.message)
        if isinstance(self.work, Exception):
            raise self.work
        if isinstance(self.work, str):
            await queue.enqueue_event(new_text_message(self.work, context_id=context.context_id))
            return
        if not context.current_task:
            await queue.enqueue_event(new_task_from_user_message(context.message))
        task = TaskUpdater(queue, context.task_id, context.context_id)
        task.say = lambda text: task.new_agent_message([Part(text=text)])
        task.message = context.message
        await self.work(task)

    async def cancel(self, context, queue):
        await TaskUpdater(queue, context.task_id, context.context_id).cancel()
        self.cancelled.set()

    def app(self, url, streaming=True, version="1.0", binding="JSONRPC", modes=("*/*",)):
        card = AgentCard(
            name="Travel",
            description="Books trips.",
            version="2.1",
            supported_interfaces=[
                AgentInterface(url=f"{url}/rpc", protocol_binding=binding, protocol_version=version)
            ],
            capabilities=AgentCapabilities(streaming=streaming),
            default_input_modes=modes,
            default_output_modes=["text/plain"],
            skills=[AgentSkill(id=s, name=s, description=s, tags=[s]) for s in ("Fly", "Sail")],
        )
        self.handler = handler = DefaultRequestHandler(self, InMemoryTaskStore(), card)
        routes = create_agent_card_routes(card)
        routes += create_jsonrpc_routes(handler, "/rpc", enable_v0_3_compat=version == "0.3")
        routes += create_rest_routes(handler, path_prefix="/rpc") if binding != "JSONRPC" else []
        site = Starlette(routes=routes)

        async def watched(scope, receive, send):
            async def until_cut(message):
                await send(message)
                if self.cut and b"artifactUpdate" in message.get("body", b""):
                    raise ConnectionError

            self.headers.append(Headers(scope=scope))
            await site(scope, receive, until_cut)

        return watched


@pytest.fixture
async def start():
    async with AsyncExitStack() as stack:

        async def start(work, **way):
            agent = Agent(work)
            agent.url = await stack.enter_async_context(serving(lambda url: agent.app(url, **way)))
            stack.push_async_callback(agent.handler.aclose)
            return agent

        yield start


@EVERY_WAY
async def test_a_task_with_files_both_ways(start, way):
    heard = Heard()

    async def work(task):
        await task.start_work(task.say("Searching"))
        await task.add_artifact([Part(text="Take ")], "a")
        await heard.spoke.wait()
        await task.add_artifact([Part(text="the ferry.")], "a", append=True)
        await task.add_artifact([new_data_part({"seat": 12})])
        await task.add_artifact([task.message.parts[1], Part(url="https://maps.example/route")])
        await task.complete(task.say("Booked."))

    agent = await start(work, **way)
    ticket = File(name="ticket.pdf", media_type="application/pdf", data=b"\xfb\xff")
    await heard.turn("a2a", agent.url, {"X-Key": "k"}, files=[ticket])

    assert heard.text.split() == [
        *("Take", "the", "ferry.", "```json", "{", '"seat":', "12", "}", "```", "Booked."),
        "<https://maps.example/route>",
    ]
    assert heard.files == [("ticket.pdf", "application/pdf", b"\xfb\xff")]
    assert (heard.steps[-1].title, heard.steps[-1].status) == ("Searching", "done")
    assert heard.resume_ids == [agent.messages[0].context_id]
    assert all(each["x-key"] == "k" for each in agent.headers)


@EVERY_WAY
async def test_a_question_is_asked_once_and_answered_in_its_task(start, way):
    async def work(task):
        if (said := task.message.parts[0].text) == "Hi":
            await task.requires_input(task.say("Where to?"))
        else:
            await task.complete(task.say(f"Off to {said}."))

    agent = await start(work, **way)
    heard = await Heard("Oslo").turn("a2a", agent.url)
    assert [request.questions[0].text for request in heard.asked] == ["Where to?"]
    assert heard.text == "Off to Oslo."
    assert agent.messages[0].task_id == agent.messages[1].task_id

    await Heard(None).turn("a2a", agent.url)
    assert agent.cancelled.is_set()


@EVERY_WAY
async def test_stop_cancels_the_task(start, way):
    async def work(task):
        await task.add_artifact([Part(text="So far")])
        await asyncio.Event().wait()

    agent, heard = await start(work, **way), Heard()
    turn = asyncio.create_task(heard.turn("a2a", agent.url))
    await heard.spoke.wait()
    turn.cancel()
    await asyncio.wait([turn])
    assert turn.cancelled() and agent.cancelled.is_set()


async def test_a_broken_stream_is_polled_and_nothing_is_sent_again(start):
    heard = Heard()

    async def work(task):
        await task.add_artifact([Part(text="One, ")], "a")
        await heard.spoke.wait()
        await task.add_artifact([Part(text="two.")], "a", append=True)
        await task.complete()

    agent = await start(work)
    agent.cut = True
    await heard.turn("a2a", agent.url)
    assert (heard.text, len(agent.messages), len(agent.headers) > 2) == ("One, two.", 1, True)


async def test_an_answer_in_progress_notes_is_the_reply(start):
    async def work(task):
        for token in "Ha", " ha", " ha", ".":
            await task.start_work(task.say(token))
        await task.complete()

    assert (await Heard().turn("a2a", (await start(work)).url)).text == "Ha ha ha."


async def test_a_plain_message_resumes_its_context_and_gets_no_unwanted_file(start):
    agent = await start("Hello.", modes=["text/plain", "image/*"])
    files = [File(name="a.png", media_type="image/png", data=b"1"), File(name="b.zip", data=b"2")]
    heard = await Heard().turn("a2a", agent.url, resume_id="c1", files=files)
    [message] = agent.messages
    assert (heard.text, message.context_id) == ("Hello.", "c1")
    assert [part.filename for part in message.parts] == ["", "a.png"]
    assert "b.zip" in message.parts[0].text


async def test_a_forgotten_context_is_a_failed_resume(start):
    agent = await start(InvalidParamsError("Unknown contextId"))
    for resume_id, code in ("c1", RESUME_FAILED), (None, "agent_failed"):
        with pytest.raises(AgentFailed) as raised:
            await Heard().turn("a2a", agent.url, resume_id=resume_id)
        assert raised.value.code == code


@pytest.mark.parametrize(
    ("state", "code"),
    [("AUTH_REQUIRED", "not_signed_in"), ("FAILED", "agent_failed"), ("REJECTED", "agent_failed")],
)
async def test_a_task_that_ends_badly_has_a_next_step(start, state, code):
    async def work(task):
        await task.update_status(TaskState.Value(f"TASK_STATE_{state}"), task.say("See the desk."))

    heard = Heard()
    with pytest.raises(AgentFailed, match="See the desk") as raised:
        await heard.turn("a2a", (await start(work)).url)
    assert (raised.value.code, bool(raised.value.hint), heard.text) == (code, True, "")


async def test_a_check_reads_the_card(start):
    agent = await start("Hello.")
    for url in agent.url, f"{agent.url}/.well-known/agent-card.json":
        checkup = await adapter("a2a", url).check()
        assert checkup.version == "2.1"
        assert checkup.detail == "Its card calls it “Travel”. Skills: Fly, Sail."
    assert agent.messages == []


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({}, 401, "Headers"),
        ({}, 404, "no agent card"),
        ({"name": ["x"], "skills": 3}, 200, "no agent card"),
        ({"url": "/rpc", "preferredTransport": "GRPC"}, 200, "neither JSON-RPC"),
        ({"url": "/rpc", "protocolVersion": "0.3.0", "result": 3}, 200, "not A2A|refused the call"),
    ],
)
async def test_what_is_no_agent_is_explained(body, status, words):
    async with serving(lambda _: JSONResponse(body, status)) as url:
        with pytest.raises(AgentFailed, match=words):
            await Heard().turn("a2a", url)


@pytest.mark.parametrize(
    ("named", "called"),
    [
        ("https://a.example/rpc?v=1", "https://a.example/rpc?v=1"),
        ("http://a.example/rpc", "https://a.example/rpc"),
        ("http://localhost:9999/rpc", "https://a.example/rpc"),
        ("http://0.0.0.0:80/", "https://a.example/"),
        ("https://b.example/rpc", "https://b.example/rpc"),
        ("http://b.example/rpc", None),
        ("file:///rpc", None),
    ],
)
def test_where_a_card_may_point(named, called):
    assert endpoint(httpx2.URL("https://a.example/card.json"), named) == called
