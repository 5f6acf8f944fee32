"""Who may do what to rows: access rules, draft, open and closed, and the public link."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from greenroom.access import pace
from greenroom.core import limits
from greenroom.core.errors import TooMany
from tests.support.rows import Collector, entity, faults, field
from tests.support.server import ok, refusal

NAME = {"id": "q1", "label": "Name", "type": "text"}


@pytest.fixture
def form(room):
    return Collector(room, "form", title="Dinner", fields=[NAME])


def test_a_form_takes_answers_only_while_it_is_open(form, room, server):
    guest = room.join()
    inside, trial = form.rows_of(guest), form.rows_of(room, framed=True)
    assert refusal(inside.send("create")) == (409, "not_open")
    assert inside.ask("describe")["entities"][0]["actions"] == {}
    assert trial.ask("create", values={"Name": "Trial"})["row"] is None
    assert refusal(trial.send("list")) == (403, "forbidden")
    assert refusal(server.client().get(form.rows.path)) == (401, "not_signed_in")
    outsider = form.rows_of(server.room().join("member"))
    assert {refusal(outsider.send(op)) for op in ("list", "create")} == {(404, "no_such_artifact")}
    assert guest.api.put(f"{form.path}/publication", json={"state": "open"}).status_code == 403

    room.create(vertical="slides")
    notice = room.ask("/publish")[-1]
    link = ok(room.api.get(f"{form.path}/publication"))
    assert (link["state"], link["reach"], link["qr"][:10]) == ("open", "computer", "data:image")
    assert f"<{link['url']}>" in notice["text"]
    assert "only on this computer" in notice["text"]
    visitor = form.visitor()
    first = visitor.ask("create", values={"q1": "Ada"}, key="once")
    inside.add(Name="Bo")

    with room.events() as events:
        room.ask("/close")
        events.until("artifact", publication="closed")
    for rows in (visitor, inside, trial):
        assert refusal(rows.send("create")) == (409, "closed")
    assert visitor.ask("create", values={"q1": "Ada"}, key="once") == first
    form.rows.add(Name="Late")
    assert form.rows.column("Name") == ["Trial", "Ada", "Bo", "Late"]


def test_the_public_link_shows_the_form_and_nothing_else(form, room, server):
    assert ok(room.api.get(f"{form.path}/publication"))["url"] is None
    url = form.publish()["url"]
    visitor = form.visitor()
    home = visitor.path.removesuffix("/data")
    shown = ok(visitor.api.get(home))
    assert (shown["title"], shown["state"], shown["live"]) == ("Dinner", "open", False)
    frame = visitor.api.get(shown["frameUrl"])
    assert "Dinner" in frame.text
    assert frame.headers["content-security-policy"].startswith("sandbox allow-scripts")
    row_id = visitor.add(Name="Ada")
    for op in ("list", "get", "count", "summary", "update", "delete"):
        assert refusal(visitor.send(op, id=row_id)) == (403, "forbidden")
    assert refusal(visitor.api.post(visitor.path, content="[")) == (400, "invalid_request")

    form.publish("draft")
    assert refusal(visitor.api.get(home)) == (404, "no_such_link")
    try:
        ok(room.api.put("/api/admin/share", json={"publicUrl": "https://room.example.org"}))
        shared = form.publish()
    finally:
        ok(room.api.put("/api/admin/share", json={}))
    assert shared["reach"] == "internet"
    assert shared["url"] == url.replace(server.url, "https://room.example.org")

    assert ok(room.api.post(f"{form.path}/publication/link"))["url"] != url
    assert refusal(visitor.send("create")) == (404, "no_such_link")
    assert visitor.api.get(shown["frameUrl"]).status_code == 404
    form.visitor().add(Name="Bo")


def test_an_archived_rooms_form_is_closed(form, room):
    form.publish()
    visitor = form.visitor()
    ok(room.api.patch(room.path, json={"archived": True}))
    assert ok(visitor.api.get(visitor.path.removesuffix("/data")))["state"] == "closed"
    assert refusal(visitor.send("create")) == (409, "closed")
    ok(room.api.patch(room.path, json={"archived": False}))
    visitor.add(Name="Ada")


def test_an_old_version_is_no_way_round_the_rules(form):
    published = form.state()["version"]
    form.publish()
    car = {"id": "car", "label": "Car", "type": "boolean"}
    plate = NAME | {"id": "plate", "label": "Plate", "showIf": {"field": "car", "value": True}}
    form.change(fields=[NAME, car, plate])
    form.publish("draft")
    form.publish()
    visitor = form.visitor()
    assert refusal(visitor.send("create", modelVersion=published - 1)) == (400, "no_such_version")
    for drives in (False, True):
        visitor.ask("create", values={"Car": drives, "Plate": "X"}, modelVersion=published)
    assert form.rows.column("Plate") == [None, "X"]
    form.rows.ask("update", id=2, values={"Plate": "Y"}, modelVersion=published)
    assert form.rows.column("Plate") == [None, "Y"]


def test_access_rules_govern_rows_counts_and_relations(room):
    note = field("note", "ref", to="note")
    entities = [
        entity("note", field("text"), create="anyone", read="creator", update="creator"),
        entity("pin", note, field("plan", "ref", to="plan"), create="anyone", read="anyone"),
        entity("plan", field("text"), read="member"),
        entity("secret", field("text")),
    ]
    app = Collector(room, "app", entities=entities)
    plan = app.rows["plan"].add(text="Surprise")
    app.publish()
    ann, bob, guest = app.visitor(), app.visitor(), app.rows_of(room.join())
    hers = ann["note"].ask("create", values={"text": "Hers"}, key="same")
    bob["note"].add(text="His")
    ann["pin"].add(note=hers["id"])

    described = ann.ask("describe")
    assert described["you"] == hers["row"]["createdBy"] != bob.ask("describe")["you"]
    assert {each["name"]: each["actions"] for each in described["entities"]} == {
        "note": {"read": "own", "create": "all", "update": "own"},
        "pin": {"read": "all", "create": "all"},
    }
    assert bob["note"].ask("create", key="same") == {"id": hers["id"], "row": None}
    assert bob["note"].column("text") == ["His"]
    assert bob["note"].ask("count", groupBy="text")["groups"] == [{"value": "His", "count": 1}]
    assert bob["note"].ask("summary")["fields"][0]["answered"] == 1
    for op in ("get", "update"):
        assert refusal(bob["note"].send(op, id=hers["id"])) == (404, "no_such_row")
        ann["note"].ask(op, id=hers["id"])

    for rows, seen in [(ann, "Hers"), (bob, None)]:
        assert rows["pin"].column("note.text", select=["*", "note.text"]) == [seen]
        assert rows["pin"].ask("count", where={"note.text": {"eq": "Hers"}})["count"] == bool(seen)
        assert rows["pin"].ask("summary")["fields"][0]["tallies"][0]["label"] == (seen or "1")
    assert faults(bob["pin"].send("create", values={"note": hers["id"], "plan": plan})) == {
        "/values/note": "no_such_row",
        "/values/plan": "no_such_row",
    }
    assert refusal(bob["pin"].send("list", order=["plan.text"])) == (403, "forbidden")
    guest["pin"].add(plan=plan)
    assert guest["pin"].column("plan.text", select=["plan.text"]) == [None, "Surprise"]

    def invoke(**params):
        body = {"method": "invoke", "params": {"op": "app.query", "params": params}}
        return guest.api.post(f"{app.path}/studio", json=body)

    assert ok(invoke(op="count", entity="note"))["result"] == {"count": 0}
    assert refusal(invoke(op="list", entity="secret")) == (403, "forbidden")
    assert refusal(invoke(op="create", entity="note")) == (403, "forbidden")


def test_public_writes_are_limited_and_an_owners_are_not(form, room):
    form.publish()
    visitor, guest = form.visitor(), form.rows_of(room.join())
    for rows in (visitor, guest):
        huge = rows.send("create", values={"Name": "x" * limits.PUBLIC_BYTES.most})
        assert refusal(huge) == (413, "over_limit")
    visitor.api.get(visitor.path.removesuffix("/data"))
    turns = ["create"] * (limits.VISITOR_WRITES.most + 1)
    with ThreadPoolExecutor(8) as pool:
        for rows, refused in [(visitor, [(429, "over_limit")]), (form.rows, [])]:
            assert [refusal(it) for it in pool.map(rows.send, turns) if it.is_error] == refused
    form.visitor().add(Name="A classmate, at the same address")


def test_a_pace_forgets_after_a_minute(monkeypatch):
    limited = pace.Pace(limits.Limit(2, "turns"))

    def turn(second, key):
        monkeypatch.setattr(pace.time, "monotonic", lambda: second)
        limited.check(key)

    for second, key in [(0, "idle"), (1, "busy"), (50, "busy"), (62, "busy")]:
        turn(second, key)
    with pytest.raises(TooMany):
        turn(63, "busy")
    assert list(limited._times) == ["busy"]
