from tests.support.model import Say
from tests.support.server import ok, refusal


def busy(room, model, events):
    """Begin a round in which Ann has said half of her reply."""
    model.script("Ann", Say("Let me think", hold := model.gate(), " it over."))
    posted = room.post("first")
    events.until("text_delta")
    return posted, hold


def test_messages_queue_by_priority_and_each_gets_its_own_round(room, model):
    with room.events() as events:
        first, hold = busy(room, model, events)
        later = room.post("@Bob later", priority="later")
        second, third = room.post("@Bob second"), room.post("@Bob third")
        order = [each["id"] for each in (second, third, later)]
        assert [each["messageId"] for each in room.page()["waiting"]] == order
        hold.set()
        events.until("done", roundId=later["id"])

    assert [each["roundId"] for each in events.of("done")] == [first["id"], *order]
    assert "second" not in model.prompt("Cy"), "a waiting message is not read ahead of its round"
    assert room.page()["waiting"] == []


def test_now_interrupts_and_keeps_the_words_so_far(room, model):
    with room.events() as events:
        first, _ = busy(room, model, events)
        room.post("@Cy ordinary")
        urgent = room.post("@Bob urgent", priority="now")
        assert events.until("done")["stopped"]
        assert events.until("round_start")["roundId"] == urgent["id"]
        events.until("done")

    [cut] = room.answers(first)
    assert (cut["text"], cut["interrupted"]) == ("Let me think", True)
    assert "Ann: Let me think (interrupted)" in model.prompt("Bob")


def test_stop_ends_the_round_and_the_room_goes_on(room, model):
    with room.events() as events:
        first, _ = busy(room, model, events)
        assert ok(room.api.post(f"{room.path}/stop")) == {"stopped": True}
        events.until("done")
    assert [each["agentId"] for each in events.of("agent_end")] == ["ann"]
    assert [each["author"] for each in room.answers(first)] == ["Ann"]
    assert ok(room.api.post(f"{room.path}/stop")) == {"stopped": False}
    assert room.speakers("again") == ["Ann", "Bob", "Cy"]


def test_stopping_at_any_moment_closes_every_round_once(room):
    with room.events() as events:
        posted = [room.post(f"message {n}", priority="now")["id"] for n in range(15)]
        events.until("done", roundId=posted[-1])
    assert [each["roundId"] for each in events.of("done")] == posted
    assert len(events.of("agent_start")) == len(events.of("agent_end"))


def test_commands_pass_the_queue(room, model):
    with room.events() as events:
        busy(room, model, events)
        assert "/slides <topic>" in room.ask("/help")[0]["text"]
        assert room.ask("/stop")[0]["text"] == "Stopped."
        assert events.until("done")["stopped"]


def test_a_waiting_message_can_be_withdrawn(room, model):
    with room.events() as events:
        first, hold = busy(room, model, events)
        regretted = room.post("never mind")
        path = f"{room.path}/inbox/{regretted['id']}"
        assert refusal(room.join().api.delete(path)) == (403, "forbidden")
        ok(room.api.delete(path))
        assert refusal(room.api.delete(f"{room.path}/inbox/{first['id']}")) == (409, "not_waiting")
        hold.set()
        events.until("done", roundId=first["id"])
    assert room.answers(regretted) == []
    assert room.page()["running"] is None


def test_a_repeated_client_id_adds_nothing(server, room):
    first = room.post("@Ann hi", clientId="c1")
    assert room.post("@Ann hi", clientId="c1") == first
    room.settle()
    assert len(room.messages()) == 2
    assert server.room().post("hi", clientId="c1")["id"] != first["id"]
    assert room.join().post("hi", clientId="c1")["id"] != first["id"]


def test_a_bad_message_is_refused_and_leaves_nothing(room):
    def post(**body):
        return room.api.post(f"{room.path}/messages", json=body)

    oversized = post(text="x" * 100_001)
    assert refusal(oversized) == (413, "over_limit")
    assert "100,000 characters" in oversized.json()["error"]["message"]
    assert refusal(post(text=" \n")) == (400, "empty_message")
    assert refusal(post(text="hi", priority="soon")) == (400, "invalid_request")
    assert refusal(post(text="hi", replyTo="nothing")) == (404, "no_such_message")
    assert room.messages() == []


def test_text_that_a_database_cannot_hold_is_made_storable(room):
    body = r'{"text": "@Ann a\u0000b\ud800c\u2028d"}'
    headers = {"Content-Type": "application/json"}
    ok(room.api.post(f"{room.path}/messages", content=body, headers=headers))
    assert room.messages()[0]["text"] == "@Ann a\ufffdb?c\u2028d"


def test_a_returning_reader_misses_nothing_and_gets_the_reply_so_far(room, model):
    earlier = room.post("@Bob before")
    room.settle()
    with room.events() as events:
        _, hold = busy(room, model, events)

    with room.events(after=earlier["eventId"]) as events:
        assert events.until("text_delta")["content"] == "Let me think"
        hold.set()
        events.until("done")

    numbers = list(dict.fromkeys(event["id"] for event in events.seen))
    assert numbers == list(range(earlier["eventId"] + 1, room.page()["lastEventId"] + 1))
    authors = [each["author"] for each in events.of("message")]
    assert authors == ["Bob", "Host", "Ann", "Bob", "Cy"]
