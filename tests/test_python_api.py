import asyncio

import pytest

from greenroom import Greenroom, GreenroomError


@pytest.fixture(params=["in this process", "through a server"])
def home(request, tmp_path, model, monkeypatch):
    monkeypatch.setenv("GREENROOM_MODEL", "openai-chat:mock")
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    monkeypatch.setenv("OPENAI_API_KEY", "x")
    monkeypatch.delenv("GREENROOM_DATABASE_URL", raising=False)
    return (
        tmp_path if request.param == "in this process" else request.getfixturevalue("server").home
    )


async def test_a_message_streams_events_and_returns_the_replies(home, model):
    model.script("AI teacher", "The Moon.")
    events = []
    async with Greenroom(home=home) as room:
        replies = await room.send("Why tides?", on_event=events.append)
        assert [reply.author for reply in replies] == ["AI teacher", "AI assistant", "Class clown"]
        assert replies[0].text == "The Moon."
        assert {"text_delta", "done"} <= {event.tag for event in events}
        assert [event.role async for event in room.stream("/help")] == ["user", "system"]
        with pytest.raises(GreenroomError, match="empty"):
            await room.send(" ")


async def test_callbacks_report_messages_status_and_relationships(home, model):
    model.script("Thinker", "I disagree with Class clown.")
    said, states, changes, logs = [], [], [], []
    async with Greenroom(home=home, debug=True) as room:
        await room.send(
            "@thinker well?",
            on_message=said.append,
            on_status=states.append,
            on_relationship_change=changes.extend,
            on_debug=logs.append,
        )
        assert [message.role for message in said] == ["user", "agent", "system"]
        assert states == ["processing", "idle"]
        assert [(c.source, c.target, c.type) for c in changes] == [
            ("default-6", "default-3", "chat.disagreement")
        ]
        assert changes == await room.timeline()
        # A running server keeps its own flags.
        ends = [(each.source, each.action) for each in logs[:1] + logs[-1:]]
        assert ends == ([] if room.url else [("Engine", "message"), ("Tracker", "changes")])

        for refused in (room.correct("default-3", "default-6", "trust", 2), room.timeline(0)):
            with pytest.raises(GreenroomError):
                await refused

        seen = asyncio.Queue()
        watching = asyncio.create_task(room.watch(on_relationship_change=seen.put_nowait))
        while seen.empty():
            graph = await room.correct("default-3", "default-6", "trust", -0.5)
        watching.cancel()
        assert (await seen.get())[0].dimension_changes["trust"].after == -0.5
        assert graph.edges == (await room.relations()).edges


async def test_messages_sent_together_get_their_own_replies(home):
    async with Greenroom(home=home) as room:
        answers = await asyncio.gather(room.send("@clown one"), room.send("@thinker two"))
    assert [[reply.author for reply in each] for each in answers] == [["Class clown"], ["Thinker"]]


async def test_a_named_room_is_reopened_with_its_history_and_stage(home, model, tmp_path):
    async with Greenroom(room="Tides", home=home) as room:
        await room.send("@teacher hello")
        (notes := tmp_path / "notes.txt").write_text("Neap tides are weak.")
        deck = await room.create("slides", "tides", parts=2, sources=[notes], audience="sailors")
        assert all(words in model.prompt("schema") for words in ("Neap tides", "sailors"))
    async with Greenroom(room="Tides", home=home) as room:
        assert (await room.messages())[0].text == "@teacher hello"
        assert (await room.export(deck, "pptx")).data.startswith(b"PK")
    assert await asyncio.to_thread(len, "the loop still has its threads")
