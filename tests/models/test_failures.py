import asyncio
import socket
import traceback

import pytest
from aiohttp import web

from greenroom.core.errors import ModelFailed
from greenroom.models.library import connection
from tests.models.standin import Refuses, Says, Sends, anthropic_events, chunk, responses_events
from tests.models.talk import CARD, KEY, PROMPT, Card, chat

each_format = pytest.mark.parametrize("vendor", ["openai-chat", "openai", "anthropic", "gemini"])


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(connection, "FIRST_RETRY_SECONDS", 0)


async def failure(call):
    with pytest.raises(ModelFailed) as caught:
        await call
    assert caught.value.hint
    assert KEY not in "".join(traceback.format_exception(caught.value))
    return caught.value


@each_format
@pytest.mark.parametrize(
    ("status", "message", "code", "attempts"),
    [
        (401, f"Incorrect API key provided: {KEY}", "wrong_key", 1),
        (400, "API key not valid. Please pass a valid API key.", "wrong_key", 1),
        (402, "Insufficient Balance", "no_credit", 1),
        (403, f"{KEY} may not", "model_forbidden", 1),
        (404, "No such model", "unknown_model", 1),
        (400, "This model's maximum context length is 8192 tokens", "prompt_too_long", 1),
        (429, "Slow down", "rate_limited", 3),
        (503, "Overloaded", "model_unavailable", 3),
    ],
)
async def test_a_refusal_is_explained(connect, provider, vendor, status, message, code, attempts):
    provider.script = [Refuses(status, message)] * 9
    assert (await failure(chat(await connect(vendor)))).code == code
    assert len(provider.seen) == attempts


@each_format
async def test_an_unreachable_address_is_named(connect, vendor):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{silent.getsockname()[1]}"
        error = await failure(chat(await connect(vendor, base_url=address)))
    assert error.code == "unreachable"
    assert address in error.message


@pytest.mark.parametrize("vendor", ["openai-chat", "openai", "anthropic"])
async def test_a_web_page_is_not_taken_for_a_reply(connect, provider, vendor):
    provider.script = [web.Response(text="<html>Hi</html>", content_type="text/html")]
    assert (await failure(chat(await connect(vendor)))).code == "bad_reply"


@each_format
async def test_retry_after_is_honoured(connect, provider, monkeypatch, vendor):
    waits, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: waits.append(seconds) or sleep(0))
    provider.script = [Refuses(429, headers={"retry-after": "7"})]
    assert (await chat(await connect(vendor)))[0] == "Hello there."
    assert [wait for wait in waits if wait] == [7]


async def test_a_wait_past_the_limit_is_not_begun(connect, provider):
    provider.script = [Refuses(429, headers={"retry-after": "3600"})]
    assert (await failure(chat(await connect()))).code == "rate_limited"
    assert len(provider.seen) == 1


@pytest.mark.parametrize(
    ("vendor", "events"),
    [
        ("compatible", [chunk({"content": "Half"})]),
        ("compatible", [chunk({"content": "Half"}), {"error": {"message": "Out of memory"}}]),
        ("anthropic", list(anthropic_events(Says(), "talker"))[:3]),
        ("openai", list(responses_events(Says(), "talker"))[:3]),
        ("gemini", [{"candidates": [{"content": {"role": "model", "parts": [{"text": "Ha"}]}}]}]),
    ],
)
async def test_a_reply_that_breaks_off_fails_and_is_not_repeated(connect, provider, vendor, events):
    provider.script = [Sends(events)]
    assert (await failure(chat(await connect(vendor)))).code in ("cut_off", "model_unavailable")
    assert len(provider.seen) == 1


async def test_a_fill_that_breaks_off_starts_afresh(connect, provider):
    provider.script = [Sends([chunk({"content": '{"title": "Ha'})]), Says(CARD.model_dump_json())]
    assert await (await connect()).fill(Card, PROMPT) == CARD


async def test_an_invalid_fill_gets_one_repair(connect, provider):
    llm = await connect("deepseek")
    provider.script = [Says('{"title": "Tides"}'), Says(CARD.model_dump_json())]
    assert await llm.fill(Card, PROMPT) == CARD
    assert "points: Field required" in provider.seen[1].body["messages"][-1]["content"]

    provider.script = [Says("Sorry.")] * 3
    assert (await failure(llm.fill(Card, PROMPT))).code == "bad_reply"
    assert len(provider.script) == 1


async def test_only_silence_times_a_fill_out(connect, start_models, provider):
    llm = await connect(on=await start_models(timeout=0.8))
    provider.script = [Says(CARD.model_dump_json(), thinking="Hmm.", pause=0.2)]
    assert await llm.fill(Card, PROMPT) == CARD

    provider.script = [Sends([chunk({"content": "{"}), asyncio.Event()])]
    assert (await failure(llm.fill(Card, PROMPT))).code == "model_silent"


async def test_closing_a_chat_ends_the_request(connect, provider):
    provider.script = [Sends([chunk({"content": "Once"}), asyncio.Event()])]
    stream = (await connect()).chat(PROMPT)
    while await anext(stream) != "Once":
        pass
    await stream.aclose()
    await provider.hung_up.wait()
