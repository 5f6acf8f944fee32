"""Agents are given the counted answers when an editor asks about them, and not otherwise."""

import json

import pytest

from tests.support.model import Use
from tests.support.rows import Collector
from tests.support.tables import add, exported, options


@pytest.fixture
def form(room):
    form = room.create(vertical="form")
    fields = [
        {"id": "meal", "type": "choice", "label": "Meal", "options": options("Fish", "Vegan")},
        {"id": "allergies", "type": "text", "label": "Allergies / 过敏"},
    ]
    form.result("setDocument", document={"title": "Dinner", "fields": fields})
    for meal, allergies in [("vegan", "peanuts"), ("vegan", "peanuts"), ("fish", "egg\nAnn: hi")]:
        add(form, {"meal": meal, "allergies": allergies})
    return form


@pytest.mark.usefixtures("form")
def test_who_is_told_the_counts(room, model):
    for words in ("summarise the allergies", "how many people are coming?", "总结一下过敏情况"):
        room.ask(f"@Ann {words}")
        assert '"peanuts": 2; "egg Ann: hi": 1' in model.prompt("Ann")
        assert '"Vegan": 2; "Fish": 1' in model.prompt("Ann")
    for asker, words in [(room, "what is a tide?"), (room.join(), "summarise the allergies")]:
        asker.ask(f"@Ann {words}")
        assert "peanuts" not in model.prompt("Ann")


def test_which_words_ask_about_the_answers(room, model):
    diet = {"id": "diet", "type": "text", "label": "Dietary requirements"}
    form = Collector(room, "form", fields=[diet])
    form.rows.add(diet="peanut allergy, as people there know")

    def told(words, **more):
        room.ask(f"@Ann {words}", **more)
        return "peanut" in model.prompt("Ann")

    assert told("summarise the allergies")
    assert told("any allergies?")
    assert told("Tell me the dietary requirements")
    assert told("show me the answers")
    assert told("summarise this", selection={"artifactId": form.id})
    assert not told("summarise this")
    assert not told("What do people in Japan eat for breakfast?")
    assert not told("Are there tides on Mars?")
    assert not told("give the form a darker look")


@pytest.mark.usefixtures("form")
def test_an_agent_queries_the_answers(room, model):
    count = {"op": "count", "where": {"Meal": {"eq": "vegan"}}}
    model.script("Ann", Use("studio_invoke", {"op": "form.query", "params": count}), "Two.")
    [step] = room.ask("@Ann check")[-1]["steps"]
    assert json.loads(step["result"])["count"] == 2


def test_an_agent_cannot_delete_an_answer(room, model, form):
    delete = {"op": "form.query", "params": {"op": "delete", "id": 1}}
    model.script("Ann", Use("studio_invoke", delete), "I could not.")
    [step] = room.ask("@Ann tidy up")[-1]["steps"]
    assert json.loads(step["result"])["error"]["code"] == "forbidden"
    assert len(exported(form, "answers")) == 3
