"""The plain HTTP adapter, against servers on loopback."""

import asyncio
import gzip
import json
import socket
from contextlib import AsyncExitStack

import pytest
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response, StreamingResponse

from greenroom.agents.external.adapter import File
from greenroom.core import limits
from greenroom.core.errors import GreenroomError
from tests.support.agents import add_agent
from tests.support.remote import Heard, adapter, serving

KEY = {"X-Key": "secret-of-the-agent"}


class Site:
    """Gives each path its response, and keeps the requests."""

    def __init__(self, responses):
        self.responses, self.requests = responses, []

    async def __call__(self, scope, receive, send):
        request = Request(scope, receive)
        await request.body()
        self.requests.append(request)
        response = self.responses.get(scope["path"], Response(status_code=404))
        await response(scope, receive, send)


@pytest.fixture
async def site():
    async with AsyncExitStack() as stack:

        async def start(reply, **others):
            made = Site({"/": reply} | {f"/{path}": each for path, each in others.items()})
            made.url = await stack.enter_async_context(serving(lambda _: made))
            return made

        yield start


async def failure(url, headers=KEY):
    with pytest.raises(GreenroomError) as raised:
        await Heard().turn("http", url, headers)
    return raised.value


@pytest.mark.parametrize("field", ["text", "message", "response"])
async def test_a_json_reply(site, field):
    agent = await site(Response(json.dumps({field: "你好", "session_id": 7}, indent=2)))
    note = File(name="a.bin", data=b"\xfb\xff")
    heard = await Heard().turn("http", agent.url, KEY, resume_id="s1", files=[note])

    assert (heard.text, heard.resume_ids) == ("你好", ["7"])
    [request] = agent.requests
    assert request.headers["x-key"] == KEY["X-Key"]
    assert await request.json() == {
        "message": "Hi",
        "session_id": "s1",
        "media_path": None,
        "files": [{"name": "a.bin", "media_type": "application/octet-stream", "data": "+/8="}],
    }


async def test_lines_are_passed_on_as_they_come(site):
    heard = Heard()

    async def lines():
        yield '{"text": "One\u2028"}\r\n\n{"con'
        await heard.spoke.wait()
        yield f'tent": "{"x" * 200_000}"}}\n{{"unknown": 1}}\n{{"session_id": "s2"}}'

    await heard.turn("http", (await site(StreamingResponse(lines()))).url)
    assert (heard.text, heard.resume_ids) == ("One\u2028" + "x" * 200_000, ["s2"])


async def test_only_its_own_files_are_fetched(site):
    other = await site(Response(b"theirs"))
    urls = ["data:image/png;base64,+/8", "data:,a%20b", "/chart", "/moved", "/gone"]
    urls += [f"{other.url}/a b>", "/home/agent/../../gone", "file:///notes.txt"]
    agent = await site(
        JSONResponse({"text": "Here.", "media_urls": urls}),
        chart=Response(b"<svg/>", media_type="image/svg+xml"),
        moved=RedirectResponse(other.url),
    )
    heard = await Heard().turn("http", agent.url.replace("//", "//me:password@"), KEY)

    assert heard.files == [
        ("file.png", "image/png", b"\xfb\xff"),
        ("file.bin", "application/octet-stream", b"a b"),
        ("chart", "image/svg+xml", b"<svg/>"),
    ]
    assert heard.text.split("\n\n") == [
        "Here.",
        f"<{agent.url}/moved>",
        f"<{agent.url}/gone>",
        f"<{other.url}/a%20b%3E>",
        f"<{agent.url}/gone>",
        "(It named a file that has no web address.)",
    ]
    assert all("x-key" in request.headers for request in agent.requests)
    assert other.requests == []


async def test_a_redirect_is_followed_only_at_home(site):
    other = await site(JSONResponse({"text": "Elsewhere."}))
    agent = await site(
        RedirectResponse("/new"),
        new=JSONResponse({"text": "Home."}),
        away=RedirectResponse(other.url),
        loop=RedirectResponse("/loop"),
    )
    assert (await Heard().turn("http", agent.url, KEY)).text == "Home."
    assert "redirects elsewhere" in (await failure(f"{agent.url}/away")).message
    assert "loop" in (await failure(f"{agent.url}/loop")).message
    assert other.requests == []


@pytest.mark.parametrize(
    ("response", "code", "words"),
    [
        (JSONResponse({"detail": f"Bad key {KEY['X-Key']}"}, 401), "not_signed_in", "Bad key …"),
        (JSONResponse({"error": {"message": "No GPU."}}, 503), "agent_failed", "503. It said: “No"),
        (Response("<html>", 404), "agent_failed", "Check its address"),
        (Response('{"text": "a"}\n{"error": "Ran out."}'), "agent_failed", "Ran out."),
        (Response('{"text": "a"}\nnonsense'), "agent_garbled", "not a JSON object"),
        (Response("[" * 100_000), "agent_garbled", "not a JSON object"),
        (JSONResponse({"answer": "Hi"}), "agent_garbled", "has no `text`"),
        (JSONResponse({"media_urls": ["data:x"]}), "agent_garbled", "data: URL"),
        (
            Response(gzip.compress(b"{}"), headers={"Content-Encoding": "gzip"}),
            "agent_garbled",
            "compressed",
        ),
        (Response("{", headers={"Content-Length": "9"}), "agent_crashed", "connection broke"),
    ],
)
async def test_a_failure_has_a_next_step_and_is_not_retried(site, response, code, words):
    agent = await site(response)
    error = await failure(agent.url)
    assert (error.code, len(agent.requests)) == (code, 1)
    assert words in str(error) and error.hint and KEY["X-Key"] not in str(error)


async def test_a_bad_setup_is_explained():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        assert "Nothing answers" in (await failure(url)).message
        assert "“X-Key” holds" in (await failure(url, {"X-Key": "two\nlines"})).message
    for url in "", "agent", "http://", "http://[", "http://127.0.0.1:99999":
        assert "not an http" in (await failure(url)).message


async def test_sizes_are_limited(site, monkeypatch):
    monkeypatch.setattr(limits, "REMOTE_REPLY_BYTES", limits.Limit(100, "bytes"))
    monkeypatch.setattr(limits, "ATTACHMENT_BYTES", limits.Limit(10, "bytes"))
    agent = await site(
        JSONResponse({"media_urls": ["/big"]}), big=Response(b"x" * 11), long=Response(b" " * 101)
    )
    assert (await failure(f"{agent.url}/long")).code == "over_limit"
    heard = await Heard().turn("http", agent.url)
    assert (heard.files, heard.text.strip()) == ([], f"<{agent.url}/big>")


async def test_a_check_spends_no_turn(site):
    agent = await site(Response(status_code=405), locked=Response(status_code=403))
    assert "answers" in (await adapter("http", agent.url).check()).detail
    with pytest.raises(GreenroomError, match="Headers"):
        await adapter("http", f"{agent.url}/locked").check()
    assert {request.method for request in agent.requests} == {"OPTIONS"}


async def test_in_a_room_it_keeps_its_session(site, room):
    reply = {"text": "Noted.", "session_id": "s1", "media_urls": ["data:text/plain,hi"]}
    agent = await site(JSONResponse(reply))
    add_agent(room, "Hook", "http", url=agent.url, headers=KEY)
    [first] = await asyncio.to_thread(room.ask, "@Hook apples")
    await asyncio.to_thread(room.ask, "@Hook pears")

    assert (first["text"], first["files"][0]["name"]) == ("Noted.", "file.txt")
    later = await agent.requests[1].json()
    assert later["session_id"] == "s1"
    assert "pears" in later["message"] and "apples" not in later["message"]
