"""What makes a form valid, beyond the shape of its JSON."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from greenroom.studio.data.model import CHOICE_TYPES, TEXT_TYPES
from greenroom.verticals.modelling.faults import (
    Fault,
    form_of,
    is_value,
    limit_faults,
    repeated,
    under,
)

if TYPE_CHECKING:
    from greenroom.verticals.form.document import Condition, Form, Question

ORDERED = ("integer", "number", "rating", "date", "datetime")


def question_faults(question: "Question") -> Iterator[Fault]:
    kind = question.type
    if kind in CHOICE_TYPES and not question.options:
        hint = 'Add `options`, such as [{"id": "fish", "label": "Fish"}].'
        yield Fault("no_options", f"A {kind} needs an option.", hint, ("options",))
    if kind not in CHOICE_TYPES and question.options:
        hint = "Remove them, or make it a choice or a multichoice."
        yield Fault("needless_options", f"A {kind} has no options.", hint, ("options",))
    if kind != "ref" and question.to is not None:
        yield Fault("needless_list", "Only a ref picks from a list.", "Remove `to`.", ("to",))
    if kind == "multichoice" and question.unique:
        message = "A multichoice cannot be unique."
        yield Fault("invalid_unique", message, "Set `unique` to false.", ("unique",))
    yield from under(("options",), repeated("option", "id", [o.id for o in question.options]))
    if kind != "section":
        yield from limit_faults(question)


def form_faults(form: "Form", reserved_id: str) -> Iterator[Fault]:
    list_ids = [each.id for each in form.lists]
    yield from under(("fields",), repeated("question", "id", [q.id for q in form.fields]))
    yield from under(("lists",), repeated("list", "id", list_ids))
    if reserved_id in list_ids:
        message, path = f"“{reserved_id}” holds the answers.", list_ids.index(reserved_id)
        yield Fault("duplicate_id", message, "Give the list another id.", ("lists", path, "id"))
    earlier: dict[str, Question] = {}
    for index, question in enumerate(form.fields):
        if question.type == "ref" and question.to not in list_ids:
            hint = "Set `to` to the id of an entry of `lists`, or use a choice."
            yield Fault("no_such_list", "A ref picks from a list.", hint, ("fields", index, "to"))
        if question.show_if:
            faults = condition_faults(question.show_if, earlier)
            yield from under(("fields", index, "showIf"), faults)
        if question.type != "section":
            earlier[question.id] = question


def operators(kind: str) -> list[str]:
    return [
        *("eq", "ne", "answered"),
        *("lt", "lte", "gt", "gte") * (kind in ORDERED),
        *("contains",) * (kind in (*TEXT_TYPES, "multichoice")),
    ]


def condition_faults(condition: "Condition", earlier: Mapping[str, "Question"]) -> Iterator[Fault]:
    if (asked := earlier.get(condition.field)) is None:
        message = f"`showIf` depends on “{condition.field}”, which is not an earlier question."
        ids = ", ".join(list(earlier)[-20:]) or "there is none"
        hint = f"Remove `showIf`, move this question down, or use an earlier one's id: {ids}."
        yield Fault("invalid_condition", message, hint, ("field",))
    elif condition.op not in operators(asked.type):
        message = f"“{condition.op}” does not apply to a {asked.type}."
        hint = f"Use one of: {', '.join(operators(asked.type))}."
        yield Fault("invalid_condition", message, hint, ("op",))
    elif not (
        condition.op == "answered" or condition.value is None or is_value(asked, condition.value)
    ):
        message = f"“{asked.label[:80]}” never has this value."
        hint = f"Give {form_of(asked)}, or remove `showIf`."
        yield Fault("invalid_condition", message, hint, ("value",))
