import io

from pptx import Presentation

from tests.support.model import Refuse, Wait
from tests.support.server import ok, refusal, until


def statuses(deck):
    return sorted(part["status"] for part in deck.result("getState")["parts"])


def test_an_outline_then_every_part_at_once(room, model):
    model.script("schema", None, *[Wait(hold := model.gate())] * 8)
    deck = room.create(brief="ocean tides", parts=8)
    until(lambda: len(model.requests) == 9)
    assert (deck.state()["status"], deck.state()["partsTotal"]) == ("building", 8)

    hold.set()

    assert (deck.built()["status"], deck.state()["partsReady"]) == ("ready", 8)
    assert len(model.requests) == 9
    assert len(Presentation(io.BytesIO(deck.export("pptx").content)).slides) == 8


def test_a_deck_is_read_and_edited_while_its_parts_arrive(room, model):
    model.script("schema", None, None, Wait(hold := model.gate()))
    deck = room.create(brief="tides", parts=2)
    until(lambda: deck.state()["partsReady"] == 1)
    assert deck.result("applyEdit", patch=[{"op": "add", "path": "/title", "value": "Mine"}])["ok"]
    assert room.speakers("@Ann is it done?") == ["Ann"]

    hold.set()

    assert (deck.built()["title"], statuses(deck)) == ("Mine", ["ready", "ready"])


def test_a_failed_part_is_reported_and_retried_alone(room, model):
    model.script("schema", None, None, Refuse(401))
    deck = room.create(brief="tides", parts=3)
    assert (deck.built()["status"], statuses(deck)) == ("failed", ["failed", "ready", "ready"])
    notice = room.messages()[-1]
    assert notice["error"] == deck.state()["error"] is not None

    room.ask(notice["offer"])

    assert (deck.built()["status"], deck.state()["error"]) == ("ready", None)
    assert len(model.requests) == 5


def test_a_failed_outline_keeps_its_brief_for_the_retry(room, model):
    model.script("schema", Refuse(401))
    deck = room.create(brief="the life of eels", parts=2)
    assert (deck.built()["status"], deck.state()["title"]) == ("failed", "the life of eels")
    ok(room.api.post(f"{deck.path}/retry"))
    assert deck.built()["partsReady"] == 2


def test_an_edit_cannot_be_lost_to_the_outline(room, model):
    model.script("schema", Wait(model.gate()))
    deck = room.create(brief="tides")
    assert deck.call("applyEdit", patch=[])["error"]["code"] == "outlining"


def test_stop_ends_the_building_and_keeps_what_is_ready(room, model):
    model.script("schema", None, None, Wait(model.gate()))
    deck = room.create(brief="tides", parts=2)
    until(lambda: deck.state()["partsReady"] == 1)
    assert ok(room.api.post(f"{room.path}/stop"))["stopped"]
    assert (deck.state()["error"]["code"], statuses(deck)) == ("stopped", ["failed", "ready"])


def test_a_failed_revision_changes_nothing(room, model):
    deck = room.create()
    model.script("schema", Refuse(401))
    room.ask("/edit 1 shorter")
    until(lambda: any("was not changed" in each["text"] for each in room.messages()))
    assert deck.state()["version"] == 1


def test_an_archived_room_builds_nothing(room):
    ok(room.api.patch(room.path, json={"archived": True}))
    order = room.api.post(f"{room.path}/artifacts", json={"vertical": "slides", "brief": "tides"})
    assert refusal(order) == (409, "archived")
