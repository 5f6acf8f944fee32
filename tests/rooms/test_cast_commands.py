import json

from greenroom.rooms.closing import Closing, laid_out
from tests.support.model import Refuse, prompt_of
from tests.support.server import TRIO, ok, refusal


def refused(room, text):
    return refusal(room.api.post(f"{room.path}/messages", json={"text": text}))


def test_a_muted_agent_speaks_only_when_called_on(room, model):
    assert room.ask("/mute @Bob")[0]["text"] == "Muted: Bob."
    model.script("Ann", "What do you say, @Bob?")
    assert room.speakers("Hello") == room.speakers("@all hello") == ["Ann", "Cy"]
    [notice] = room.ask("@Bob hello")
    assert (notice["role"], notice["offer"]) == ("system", "/unmute @Bob")
    model.script("director", "Bob", "END")
    assert "Bob" not in room.speakers("Well?", mode="directed")

    assert room.speakers("/call @Bob what did we miss?", mode="debate") == ["Bob"]
    assert "what did we miss?" in model.prompt("Bob")
    assert refused(room.join(), "/call @Bob") == (403, "forbidden")
    room.ask("/unmute bob")
    assert room.speakers("@Bob hello") == ["Bob"]


def test_muting_everyone_is_said_and_the_routes_mute_too(room):
    assert room.ask("/mute Ann and @Cy")[0]["text"] == "Muted: Ann, Cy."
    room.ask("/mute @all")
    assert room.ask("Hello")[0]["offer"] == "/unmute @Ann @Bob @Cy"
    assert ok(room.api.delete(f"{room.path}/muted/bob"))["muted"] == ["ann", "cy"]
    assert room.speakers("/talk 2") == ["Bob", "Bob"]
    assert ok(room.api.put(f"{room.path}/muted/bob"))["muted"] == ["ann", "bob", "cy"]
    assert refusal(room.api.put(f"{room.path}/muted/zed")) == (404, "no_such_agent")
    assert room.ask("/mute")[0]["error"]["code"] == "agent_needed"


def test_an_alias_is_given_by_command(room):
    room.ask("/alias @Ann the boss")
    assert room.speakers("@the boss hello") == ["Ann"]
    assert room.ask("/alias @Bob The Boss")[0]["error"]["code"] == "name_taken"
    assert room.ask("/alias @Bob All")[0]["error"]["code"] == "name_taken"


def test_the_cast_talks_on_for_the_stated_turns_and_everyone_has_a_say(server, model):
    friends = "".join(
        f"  - {{from: {a}, to: {b}, type: ally}}\n" for a, b in [("ann", "bob"), ("bob", "ann")]
    )
    room = server.room(f"{TRIO}  - {{id: di, name: Di}}\nrelationships:\n{friends}")
    *replies, notice = room.ask("/talk 12 turns the budget", mode="brainstorm")
    speakers = [reply["author"] for reply in replies]
    assert len(speakers) == 12 and set(speakers) == {"Ann", "Bob", "Cy", "Di"}
    assert all(len(set(speakers[at : at + 3])) == 3 for at in range(10))
    assert (notice["offer"], notice["text"]) == ("/summary", "The cast has had its 12 turns.")
    assert "among themselves) the budget" in model.prompt("Di")

    assert room.speakers("/talk 3轮 @Di @Cy") == ["Di", "Cy", "Di"]
    room.ask("/talk 1 回顾预算")
    assert "themselves) 回顾预算" in prompt_of(model.requests[-1])
    model.script("Ann", Refuse())
    assert [each["role"] for each in room.ask("/talk @Ann @Bob")] == ["system"]
    model.script("Ann", Refuse())
    assert sorted(room.speakers("/talk @Ann @Bob @Cy 5")) == ["Bob", "Bob", "Cy", "Cy"]


def test_a_talk_that_cannot_be_had_is_refused_before_it_is_stored(room):
    assert refused(room, "/talk 51") == (413, "over_limit")
    assert refused(room, "/talk 0") == refused(room, "/talk -2") == (400, "no_turns")
    assert refused(room, "/talk 3 @Zed") == refused(room, "/call @Zed") == (404, "no_such_agent")
    assert refused(room, "/call") == (400, "agent_needed")
    assert room.messages() == []


def test_a_summary_lists_agreements_and_open_points(room, model):
    assert room.ask("/summary")[0]["text"] == "Nothing has been said yet."
    model.script("Ann", "Friday is best.")
    room.ask("When shall we ship?")
    points = {"agreements": ["Bob is right:\nwe ship."], "open_points": ["Cy: which day, @Ann?"]}
    model.script("schema", json.dumps(points))
    [summary] = room.join().ask("/summary @Cy")
    assert summary["author"] == "Cy"
    assert summary["text"] == (
        "**Agreed**\n\n- Bob is right: we ship.\n\n**Still open**\n\n- Cy: which day, @Ann?"
    )
    assert "Ann: Friday is best." in model.prompt("schema")


def test_a_summary_is_headed_in_its_own_language():
    assert laid_out(Closing(agreements=["周五发布"], open_points=[" "])).endswith(
        "解决**\n\n暂无。"
    )
