"""Each vendor's real request and reply shapes, against a stand-in."""

import json

import pytest

from greenroom.models.llm import Exchange
from greenroom.store import spending
from greenroom.store.tables import rooms
from tests.models.standin import Refuses, Says, Sends, chunk
from tests.models.talk import CARD, KEY, PROMPT, TOOL, Card, chat

MODELS = {
    "anthropic": "claude-sonnet-4-6",
    "openai": "gpt-6-luna",
    "openai-chat": "gpt-6-luna",
    "gemini": "gemini-3.8-flash",
    "deepseek": "deepseek-v4-pro",
    "qwen": "qwen-plus",
    "doubao": "ep-2030",
    "groq": "openai/gpt-oss-20b",
    "ollama": "qwen3:4b",
    "compatible": "talker",
}
each_vendor = pytest.mark.parametrize("vendor", MODELS)


@each_vendor
async def test_text_streams_and_the_key_is_sent(connect, provider, vendor):
    provider.script = [Says("Hello there.", thinking="Hmm.")]
    llm = await connect(vendor, MODELS[vendor])
    *pieces, reply = [piece async for piece in llm.chat(PROMPT)]
    assert [piece for piece in pieces if piece] == ["Hello ", "there."]
    assert (reply.calls, reply.truncated) == ([], False)
    [seen] = provider.seen
    header = {"anthropic": "x-api-key", "gemini": "x-goog-api-key"}.get(vendor, "authorization")
    assert seen.headers[header].removeprefix("Bearer ") == KEY
    assert all(text in json.dumps(seen.body) for text in ("Be kind.", "Ann: Hello", "as Bob."))
    assert "tool_choice" not in seen.body


@each_vendor
async def test_the_token_limit_goes_by_the_name_that_the_vendor_reads(connect, provider, vendor):
    provider.script = [Says(truncated=True)]
    _, reply = await chat(await connect(vendor, MODELS[vendor]), max_tokens=77)
    name = {
        "openai": "max_output_tokens",
        "openai-chat": "max_completion_tokens",
        "groq": "max_completion_tokens",
        "gemini": "maxOutputTokens",
    }.get(vendor, "max_tokens")
    body = provider.seen[0].body
    assert body.get("generationConfig", body)[name] >= 77
    assert reply.truncated


@each_vendor
async def test_a_tool_turn_returns_results_and_the_thinking_that_is_needed(
    connect, provider, vendor
):
    calls = [("look", {"what": "moon"}), ("look", {"what": "sun"})]
    provider.script = [Says("Looking.", thinking="Secret plan.", calls=calls), Says("Found.")]
    llm = await connect(vendor, MODELS[vendor])
    _, reply = await chat(llm, tools=[TOOL])
    assert [(call.name, json.loads(call.arguments)) for call in reply.calls] == calls

    text, _ = await chat(llm, tools=[TOOL], exchanges=[Exchange(reply, ["A rock.", ""])])
    sent = json.dumps(provider.seen[1].body)
    assert text == "Found."
    assert "A rock." in sent
    if vendor in ("anthropic", "openai", "gemini"):
        assert "c2lnbmVk" in sent
    elif vendor in ("deepseek", "qwen", "doubao"):
        assert '"reasoning_content": "Secret plan."' in sent
    elif vendor == "groq":
        assert "Secret plan." not in sent


@each_vendor
async def test_a_schema_is_filled_in_the_way_that_the_vendor_accepts(connect, provider, vendor):
    provider.script = [Says(CARD.model_dump_json())]
    assert await (await connect(vendor, MODELS[vendor])).fill(Card, PROMPT) == CARD
    body = provider.seen[0].body
    if vendor in ("deepseek", "qwen", "doubao", "groq"):
        assert body["response_format"] == {"type": "json_object"}
        assert '"points"' in body["messages"][-1]["content"]
    else:
        field = {"anthropic": "output_config", "openai": "text", "gemini": "generationConfig"}
        assert '"points"' in json.dumps(body[field.get(vendor, "response_format")])


@each_vendor
async def test_tokens_and_cost_are_charged_to_the_room(connect, models, database, vendor):
    row = {c.name: "r" if c.type.python_type is str else 0 for c in rooms.c if not c.nullable}
    await database.run(lambda tx: tx.execute(rooms.insert().values(row)))
    llm = await connect(vendor, MODELS[vendor], room_id="r")
    await chat(llm)
    await models.close()
    [spend] = await database.run(spending.totals, "r")
    assert spend.model == llm.profile.name
    assert (spend.input_tokens, spend.cached_tokens, spend.output_tokens) == (100, 60, 20)
    if vendor == "ollama":
        assert spend.cost == 0
    elif vendor in ("qwen", "doubao", "compatible"):
        assert spend.cost is None
    else:
        assert 0 < spend.cost < 0.01


@pytest.mark.parametrize(
    ("api_format", "path"),
    [
        ("openai", "/v1/chat/completions"),
        ("openai-responses", "/v1/responses"),
        ("anthropic", "/v1/messages"),
    ],
)
async def test_a_compatible_address_speaks_any_format(connect, provider, api_format, path):
    provider.script = [Says(), Says(CARD.model_dump_json())]
    llm = await connect(api_format=api_format, base_url=f"{provider.url}/v1/")
    assert (await chat(llm))[0] == "Hello there."
    assert await llm.fill(Card, PROMPT) == CARD
    assert {seen.path for seen in provider.seen} == {path}


async def test_anthropic_caches_the_shared_prefix_and_gets_no_empty_block(connect, provider):
    await chat(await connect("anthropic", MODELS["anthropic"]))
    body = provider.seen[0].body
    blocks = [(b["text"].strip(), "cache_control" in b) for b in body["messages"][0]["content"]]
    assert blocks == [("Sam: Hi", False), ("Ann: Hello", True), ("Reply as Bob.", False)]
    assert "cache_control" in body["system"][-1]


@pytest.mark.parametrize(
    ("vendor", "switch"),
    [
        ("qwen", {"enable_thinking": False}),
        ("doubao", {"thinking": {"type": "disabled"}}),
        ("ollama", {"reasoning_effort": "none"}),
    ],
)
async def test_thinking_is_switched_off_where_it_is_in_the_way(connect, provider, vendor, switch):
    await chat(await connect(vendor, MODELS[vendor]))
    assert switch.items() <= provider.seen[0].body.items()


@pytest.mark.parametrize("index", [{"index": 0}, {}], ids=["always zero", "omitted"])
async def test_calls_are_told_apart_by_id_whatever_their_index(connect, provider, index):
    def call(name):
        function = {"name": "look", "arguments": json.dumps({"what": name})}
        return chunk(
            {"tool_calls": [{"id": name, "type": "function", "function": function} | index]}
        )

    provider.script = [Sends([call("moon"), call("sun"), chunk({}, "stop")])]
    _, reply = await chat(await connect("ollama"), tools=[TOOL])
    assert [json.loads(call.arguments)["what"] for call in reply.calls] == ["moon", "sun"]


async def test_a_model_that_refuses_tools_talks_without_them(connect, provider):
    provider.script = [Refuses(400, "gemma:2b does not support tools")]
    assert (await chat(await connect("ollama"), tools=[TOOL]))[0] == "Hello there."
    assert ["tools" in seen.body for seen in provider.seen] == [True, False]


async def test_a_model_that_must_think_is_let(connect, provider):
    provider.script = [Refuses(400, "The enable_thinking parameter is restricted to True.")]
    assert (await chat(await connect("qwen")))[0] == "Hello there."
    assert ["enable_thinking" in seen.body for seen in provider.seen] == [True, False]


async def test_a_refused_schema_moves_into_the_prompt_and_stays_there(connect, provider):
    card = Says(f"```json\n{CARD.model_dump_json()}\n```")
    provider.script = [Refuses(400, "This response_format type is unavailable now"), card, card]
    llm = await connect()
    assert [await llm.fill(Card, PROMPT) for _ in range(2)] == [CARD, CARD]
    assert ["response_format" in seen.body for seen in provider.seen] == [True, False, False]
