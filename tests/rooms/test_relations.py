import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from greenroom.store.migrations import HERE
from tests.support.model import Say
from tests.support.server import TRIO, Room, Server, ok, refusal, until

FEUD = (
    TRIO
    + """\
  - {id: Di, name: Di}
  - {id: eve, name: Eve}
relationships:
  - {from: ann, to: bob, type: peer}
  - {from: bob, to: ann, type: competitive}
  - {from: cy, to: di, type: rival}
  - {from: cy, to: eve, type: ally, mutable: false}
  - {from: cy, to: user, type: serves}
"""
)


def edges(room):
    graph = ok(room.api.get(f"{room.path}/relations"))
    return {(edge["from"], edge["to"]): edge for edge in graph["edges"]}


def values(room, *ends):
    return {each["type"]: each["value"] for each in edges(room)[ends]["dimensions"]}


def timeline(room, **params):
    return ok(room.api.get(f"{room.path}/relations/timeline", params=params))


def deeds(room):
    return [(each["from"], each["to"], each["type"]) for each in reversed(timeline(room))]


def correct(room, source, target, dimension, value):
    body = {"from": source, "to": target, "dimension": dimension, "value": value}
    return room.api.patch(f"{room.path}/relations", json=body)


def test_a_debate_moves_each_relationship_and_says_why(server, model):
    room = server.room(FEUD, mode="debate")
    model.script("Ann", "Ship on Friday.", "Friday still.")
    model.script("Bob", "Hm. I don't agree with Ann. It is *too* soon.", "Monday.")
    model.script("Cy", "Ann is right, but Bob is wrong.", "I disagree with Eve.")
    with room.events() as events:
        *replies, notice = room.ask("@Ann @Bob @Cy shall we ship?")
        events.until("done")

    assert deeds(room) == [
        ("bob", "ann", "chat.disagreement"),
        ("cy", "ann", "chat.agreement"),
        ("cy", "bob", "chat.disagreement"),
    ]
    assert values(room, "bob", "ann") == {"trust": 0.2, "rivalry": 0.53, "respect": 0.31}
    assert values(room, "cy", "ann") == {"trust": 0.05, "affinity": 0.03}
    assert edges(room)["cy", "eve"]["interactionCount"] == 0
    first = notice["changes"][0]
    assert (first["sentence"], first["messageId"]) == ("I don't agree with Ann.", replies[1]["id"])
    assert first["dimensionChanges"]["rivalry"] == {"before": 0.5, "after": 0.53}
    assert "Bob disagreed with Ann: “I don't agree with Ann.” (rivalry 0.50 →" in notice["text"]
    assert [each["type"] for each in events.seen[-3:]] == ["relationship_update", "message", "done"]
    assert events.of("relationship_update") == [{"changes": notice["changes"]}]
    assert len(model.requests) == 6
    assert "say by name" in model.prompt("Bob")


def test_most_replies_agreeing_is_a_consensus_except_between_opponents(server, model):
    room = server.room(FEUD)
    model.script("Ann", "Bob is wrong.", "Friday.")
    model.script("Bob", "I agree with Cy.", "I agree with Ann.")
    model.script("Cy", "I agree with Bob.", "When?")
    room.ask("@Ann @Bob @Cy go")
    shared = {(a, b) for a, b, cause in deeds(room) if cause == "chat.consensus"}
    assert shared == {("ann", "cy"), ("cy", "ann"), ("bob", "cy"), ("cy", "bob")}
    assert values(room, "bob", "cy") == {"trust": 0.07, "affinity": 0.04, "synergy": 0.02}

    [*_, notice] = room.ask("@Ann @Bob @Cy again")
    assert [each["type"] for each in notice["changes"]] == ["chat.agreement"]

    model.script("Ann", "I agree with the plan.")
    model.script("Bob", "Agreed.")
    model.script("Cy", "No. This plan is terrible, I completely disagree.")
    assert room.ask("@Ann @Bob @Cy Friday?")[-1]["text"] == "Ann, Bob found common ground"


def test_allies_and_rivals_answer_next_and_are_in_the_prompt(server, model):
    room = server.room(FEUD)
    room.ask("@Cy hello")
    assert "you → Di (rival): trust -0.20, rivalry 0.70" in model.prompt("Cy")
    assert "you → the person (serves)" in model.prompt("Cy")
    assert room.speakers("What next?") == ["Eve", "Di", "Ann"]
    assert "Cy → you (ally)" in model.prompt("Eve")


def test_trust_that_is_earned_changes_who_answers(server, model):
    earned, idle = server.room(FEUD), server.room(FEUD)
    for room, words in ((earned, "I agree with Eve."), (idle, "So it goes.")):
        ok(correct(room, "Di", "eve", "trust", 0.3))
        model.script("Di", words)
        room.ask("@Di well?")
    assert earned.speakers("And now?") == ["Eve", "Ann", "Bob"]
    assert idle.speakers("And now?") == ["Ann", "Bob", "Cy"]


def test_a_reply_that_was_cut_short_changes_nothing(room, model):
    model.script("Ann", "Cy is wrong.")
    model.script("Bob", Say("I agree with Ann", model.gate(), "'s critics."))
    with room.events() as events:
        room.post("Go")
        events.until("text_delta", content="I agree with Ann")
        ok(room.api.post(f"{room.path}/stop"))
        events.until("done")
    assert deeds(room) == [("ann", "cy", "chat.disagreement")]


def test_corrections_types_and_the_timeline(server):
    room = server.room(FEUD, language="zh")
    ok(correct(room, "ann", "bob", "Trust", 0.8))
    ok(correct(room, "ann", "bob", "affinity", 1))
    assert edges(room)["ann", "bob"]["types"] == ["ally"]
    assert timeline(room)[0]["retyping"] == {"before": "peer", "after": "ally"}
    assert "同伴 → 盟友" in room.messages()[-1]["text"]

    path = f"{room.path}/relations"
    ok(room.api.put(path, json={"from": "ann", "to": "bob", "type": "Rival"}))
    assert values(room, "ann", "bob") == {
        "trust": 0.8,
        "affinity": 1,
        "respect": 0.5,
        "rivalry": 0.7,
    }
    ok(room.api.delete(path, params={"from": "bob", "to": "ann"}))
    assert ("bob", "ann") not in edges(room) and timeline(room)[0]["removed"]
    assert edges(room)["ann", "bob"]["valence"] == 0

    for step in range(52):
        ok(correct(room, "cy", "eve", "trust", step / 100))
    assert len(timeline(room)) == len(timeline(room, limit=99, to="eve")) == 50
    assert len(timeline(room, limit=99)) == 54
    assert timeline(room)[0]["dimensionChanges"] == {"trust": {"before": 0.5, "after": 0.51}}

    ok(room.api.post(f"{path}/reset"))
    assert (edges(room), timeline(room)) == (edges(server.room(FEUD)), [])


def test_bad_corrections_are_refused(room):
    guest, path = room.join(), f"{room.path}/relations"
    ok(correct(room.join("member", "Member"), "ann", "bob", "trust", -1))
    assert refusal(correct(guest, "ann", "bob", "trust", 1)) == (403, "forbidden")
    for value in (1.01, "0.5", True, None):
        assert refusal(correct(room, "ann", "bob", "trust", value)) == (400, "invalid_request")
    assert refusal(correct(room, "ann", "zed", "trust", 0)) == (404, "no_such_agent")
    assert refusal(correct(room, "ann", "ann", "trust", 0)) == (400, "same_agent")
    assert room.api.delete(path, params={"from": "bob", "to": "cy"}).status_code == 404
    assert room.server.client().get(path).status_code == 401
    assert values(guest, "ann", "bob") == {"trust": -1}
    statuses = [correct(room, "bob", "cy", f"d{n}", 0).status_code for n in range(31)]
    assert statuses == [200] * 30 + [413]


def test_an_edited_file_resets_only_the_relationships_that_it_changes(server):
    room = server.room(FEUD, key="feud")
    for ends in (("ann", "bob"), ("bob", "ann"), ("eve", "ann")):
        ok(correct(room, *ends, "trust", 0.44))
    edited = FEUD.replace("competitive", "mentor").replace("- {from: cy, to: di, type: rival}", "")
    assert server.room(edited, key="feud").id == room.id
    trusts = {ends: values(room, *ends)["trust"] for ends in edges(room)}
    assert trusts == {
        ("ann", "bob"): 0.44,
        ("bob", "ann"): 0.6,
        ("cy", "eve"): 0.6,
        ("eve", "ann"): 0.44,
    }

    ok(room.api.delete(f"{room.path}/cast/eve"))
    assert list(edges(room)) == [("ann", "bob"), ("bob", "ann")]


def test_an_import_restores_an_export_and_outlasts_reopening_the_unchanged_file(server):
    room = server.room(FEUD, key="feud")
    ok(correct(room, "ann", "bob", "trust", 0.6))
    ok(room.api.delete(f"{room.path}/cast/eve"))
    saved = room.api.get(f"{room.path}/universe").text
    ok(correct(room, "ann", "bob", "trust", 0.1))
    ok(correct(room, "cy", "ann", "trust", 0.1))
    ok(room.api.put(f"{room.path}/muted/cy"))

    assert ok(room.api.put(f"{room.path}/universe", json={"universe": saved}))["muted"] == []
    assert (values(room, "ann", "bob")["trust"], timeline(room)) == (0.6, [])
    assert ("cy", "ann") not in edges(room)
    ok(correct(room, "ann", "bob", "trust", 0.65))
    server.room(FEUD, key="feud")
    assert values(room, "ann", "bob")["trust"] == 0.65
    assert len(ok(room.api.get(room.path))["cast"]) == 4


def test_a_room_from_before_gains_its_relationships_and_a_killed_round_counts_once(tmp_path, model):
    with sa.create_engine(f"sqlite:///{tmp_path}/greenroom.db").begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(HERE))
        command.upgrade(config, "0006")
        cast = [{"id": name.lower(), "name": name} for name in ("Ann", "Bob")]
        row = {"id": "old", "name": "Old", "description": "", "mode": "sequential", "cast": cast}
        row |= {"language": "en", "archived": False, "universe": FEUD, "digest": {}}
        row |= dict.fromkeys(("created_at", "updated_at", "last_event", "last_place"), 0)
        connection.execute(sa.Table("rooms", sa.MetaData(), autoload_with=connection).insert(), row)
    server = Server(tmp_path, model.url)
    try:
        room = Room(server, server.api, "old")
        assert values(room, "bob", "ann")["rivalry"] == 0.5

        model.script("Ann", "Friday.", "Friday.", "Friday.")
        model.script("Bob", *["Ann is wrong."] * 2, Say(hold=model.gate()), "Ann is wrong.")
        with room.events() as events:
            room.post("/talk 6 @Ann @Bob")
            events.until("relationship_update")
        until(lambda: len(model.asked("Bob")) == 3)
        server.kill()
        server.start()
        room.settle()
        assert values(room, "bob", "ann")["rivalry"] == 0.59
    finally:
        server.kill()
