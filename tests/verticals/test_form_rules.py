import pytest

from greenroom.studio.data.model import DataModel
from greenroom.studio.documents import Rejected, parse
from tests.verticals.forms import APPS, FORMS, options


def form(*fields, **rest):
    numbered = [{"id": f"q{n}", "type": "text", "label": "Q"} | f for n, f in enumerate(fields)]
    return parse(FORMS, {"fields": numbered, **rest})


MEAL = {"type": "choice", "options": options("Fish", "Tofu")}


@pytest.mark.parametrize(
    ("second", "path", "hint"),
    [
        ({"id": "q0"}, "id", "another id"),
        ({"type": "choice", "options": []}, "options", "Add `options`"),
        ({"options": options("A")}, "options", "Remove them"),
        ({"type": "choice", "options": options("A", "a")}, "options/1/id", "another id"),
        ({"type": "ref", "to": "nowhere"}, "to", "`lists`"),
        ({"showIf": {"field": "q1"}}, "showIf/field", "q0"),
        ({"showIf": {"field": "q0", "value": "Beef"}}, "showIf/value", "fish, tofu"),
        ({"showIf": {"field": "q0", "op": "lt", "value": "fish"}}, "showIf/op", "eq, ne"),
        ({"type": "date", "min": 3}, "min", "2030-01-31"),
        ({"type": "datetime", "max": "2030-01-01T10:00"}, "max", "offset"),
        ({"type": "rating", "max": 99}, "max", "between 2 and 10"),
        ({"type": "integer", "min": 5, "max": 1}, "min", "Swap"),
        ({"type": "integer", "default": "7"}, "default", "whole number"),
        ({"max": 2, "default": "long"}, "default", "`min` and `max`"),
        (MEAL | {"type": "multichoice", "default": "fish"}, "default", "a list"),
    ],
)
def test_a_refusal_names_the_place_and_the_repair(second, path, hint):
    with pytest.raises(Rejected) as refused:
        form(MEAL, second)
    [diagnostic] = refused.value.diagnostics
    assert diagnostic.path == f"/fields/1/{path}"
    assert hint in diagnostic.hint


def test_an_apps_fields_obey_the_same_bounds():
    field = {"name": "Stars", "type": "integer", "max": 5, "default": 9}
    with pytest.raises(Rejected) as refused:
        parse(APPS, {"entities": [{"name": "Books", "fields": [field]}]})
    assert refused.value.diagnostics[0].path == "/entities/0/fields/0/default"


def test_forgotten_ids_are_made_and_are_the_same_next_time():
    meal = {"type": "choice", "label": "Meal", "options": ["Fish", "Tofu"]}
    first, again = (parse(FORMS, {"fields": [meal, meal]}) for _ in range(2))
    assert first == again
    assert first.fields[0].id != first.fields[1].id
    assert [option.label for option in first.fields[0].options] == ["Fish", "Tofu"]


def test_any_labels_give_distinct_names_and_are_flagged():
    labels = ["Name", "Name", "Name (2)", "ID", " ", "x" * 900, "x" * 900]
    document = form(
        *({"label": label} for label in labels),
        {"type": "section"},
        {"type": "rating", "name": "Name"},
        lists=[{"id": "rooms", "name": "answers"}],
    )
    answers, rooms = DataModel.model_validate(FORMS.data_schema(document)).entities
    names = [field.name for field in answers.fields]
    assert names[:5] + names[-1:] == ["Name (3)", "Name (4)", "Name (2)", "ID (2)", "q4", "Name"]
    assert (answers.fields[-1].type, answers.fields[-1].max) == ("integer", 5)
    assert (rooms.name, rooms.access.read) == ("answers (2)", "anyone")
    assert {flaw.code for flaw in FORMS.check(document)} == {"name_taken", "no_label"}


@pytest.mark.parametrize(
    ("values", "hidden"),
    [
        ({"q0": True, "q1": ["fish"], "q2": 2}, set()),
        ({"q0": False, "q1": ["fish"], "q2": 2}, {"q1", "q2", "q4"}),
        ({"q0": True, "q1": ["tofu"], "q2": 2}, {"q2", "q4"}),
        ({"q0": True, "q1": ["fish"], "q2": 3}, {"q4"}),
        ({"q0": True, "q1": ["fish"], "q2": "1"}, {"q4"}),
        ({"q0": True, "q1": 7}, {"q2", "q4"}),
    ],
)
def test_hiding_passes_down_conditions_and_sections(values, hidden):
    document = form(
        {"type": "boolean"},
        MEAL | {"type": "multichoice", "showIf": {"field": "q0", "value": True}},
        {"type": "rating", "showIf": {"field": "q1", "op": "contains", "value": "fish"}},
        {"type": "section", "showIf": {"field": "q2", "op": "lt", "value": 3}},
        {},
        {"type": "section"},
        {},
    )
    assert FORMS.hidden_fields(document, "answers", values) == hidden
