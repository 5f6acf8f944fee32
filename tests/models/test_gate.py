import asyncio

from greenroom.models.llm import Prompt
from tests.models.standin import Says, Sends, chunk
from tests.models.talk import CARD, Card, chat, until


async def test_a_small_model_takes_talk_first_then_fills_in_order(connect, start_models, provider):
    """The fills wait for longer than the timeout, which is not their silence."""
    llm = await connect(on=await start_models(timeout=0.6), small=True)
    release, card = asyncio.Event(), Says(CARD.model_dump_json())
    provider.script = [Sends([release, chunk({"content": "Hi"}, "stop")]), Says(), card, card]
    await llm.ready()
    holder = asyncio.create_task(chat(llm, Prompt("", [], "holder")))
    await until(lambda: provider.seen)
    one, dropped, two = (
        asyncio.create_task(llm.fill(Card, Prompt("", [], task))) for task in ("one", "x", "two")
    )
    talk = llm.chat(Prompt("", [], "talk"))
    assert [await anext(talk) for _ in range(5)] == [""] * 5
    dropped.cancel()
    release.set()
    assert await asyncio.gather(one, two) == [CARD, CARD]
    await asyncio.gather(holder, talk.aclose())
    order = [seen.body["messages"][-1]["content"] for seen in provider.seen]
    assert order == ["holder", "talk", "one", "two"]
