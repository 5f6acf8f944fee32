"""No roundabout way lets an agent show rows to more people than a person approved."""

import json

import pytest

from tests.support.model import Use
from tests.support.rows import Collector, entity, field
from tests.support.server import ok, refusal

NAME, PHONE = field("name"), field("phone")


@pytest.fixture
def agent_sets(room, model):
    def agent_sets(people):
        model.script("Ann", Use("studio_set_document", {"document": {"entities": [people]}}), "So.")
        reply = next(each for each in room.ask("@Ann change it") if each["steps"])
        return json.loads(reply["steps"][0]["result"])

    return agent_sets


def notice(room):
    return [each for each in room.messages() if each["offer"]][-1]


def test_only_a_person_restores_a_field_to_more_readers_than_it_had(room, agent_sets):
    app = Collector(room, "app", entities=[entity("people", NAME, PHONE)])
    app.rows.add(name="Ada", phone="555 0100")
    without, whole = (entity("people", *it, read="member") for it in ([NAME], [NAME, PHONE]))
    app.change(entities=[without])
    assert agent_sets(whole)["diagnostics"][0]["code"] == "needs_a_person"

    proposal = {"document": {"entities": [whole]}}
    assert app.result("invoke", op="app.previewMigration", params=proposal)["ok"]
    app.change(entities=[whole])
    app.change(entities=[without])
    assert agent_sets(whole)["ok"]
    assert app.rows_of(room.join()).column("phone") == ["555 0100"]


def test_restoring_a_version_grants_nothing(room, agent_sets):
    app = Collector(room, "app", entities=[entity("people", NAME)])
    asked = agent_sets(entity("people", NAME, read="member"))["version"]
    app.change(entities=[entity("people", NAME)])
    guest = app.rows_of(room.join())
    assert ok(room.api.post(f"{app.path}/restore", json={"version": asked}))["ok"]
    assert refusal(guest.send("list")) == (403, "forbidden")
    room.ask(notice(room)["offer"])
    guest.ask("list")


@pytest.mark.parametrize("create", ["member", "anyone"])
def test_member_narrows_to_creator_unless_visitors_are_creators(room, agent_sets, create):
    app = Collector(room, "app", entities=[entity("people", NAME, read="member", create=create)])
    guest = app.rows_of(room.join())
    app.rows.add(name="Ada")
    guest.add(name="Bo")
    agent_sets(entity("people", NAME, read="creator", create=create))
    if create == "anyone":
        assert refusal(guest.send("list")) == (403, "forbidden")
        assert notice(room)["text"].endswith("Until then: Only editors may read “people”.")
        room.ask(notice(room)["offer"])
    assert guest.column("name") == ["Bo"]
