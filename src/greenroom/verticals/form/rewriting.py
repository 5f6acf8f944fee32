"""A capable model's changes to a form. It names questions by number, and never sees an id."""

import json
from collections.abc import Sequence
from typing import Any

from pydantic import create_model

from greenroom.core import limits
from greenroom.core.wire import Json
from greenroom.models.llm import Llm, Prompt
from greenroom.verticals.canvas.drafts import one_of, several
from greenroom.verticals.form import drafting
from greenroom.verticals.form.document import Form, Question
from greenroom.verticals.modelling import drafts, rewriting
from greenroom.verticals.modelling.naming import fresh_id
from greenroom.verticals.modelling.revising import Edit, check_unedited
from greenroom.verticals.modelling.rewriting import KEEP, NEW

_TEXTS = {
    "title": "title",
    "description": "description",
    "submit_label": "button",
    "thanks": "thanks",
}
_TASK = f"""\
Make the change that is requested, and no other.
- `write` holds only the questions that are new, changed or moved, each in full. `number` is the \
one that it replaces, or "{NEW}". Keep the number when rewording or translating, so that its \
answers stay with it; a question about something else is new. `after` is the question that it \
should follow, or "{KEEP}": a new one then goes last. Leave `onlyIf` as "{KEEP}" to leave it alone.
- {rewriting.OPTIONS}
- `remove` holds the numbers of questions to drop.
- {rewriting.REST}"""


def shown(form: Form) -> str:
    labels = {each.id: each.label for each in form.fields}
    lines = [
        json.dumps({name: getattr(form, key) for key, name in _TEXTS.items()}, ensure_ascii=False)
    ]
    for number, question in enumerate(form.fields, 1):
        facts = rewriting.facts(question) | {"help": question.help}
        if question.show_if:
            facts["onlyIf"] = labels[question.show_if.field]
        lines.append(f"{number}. {json.dumps(facts, ensure_ascii=False)}")
    return "Form:\n" + "\n".join(lines)


async def rewrite(form: Form, selected: str | None, instruction: str, llm: Llm) -> Edit:
    numbers = {str(number): each for number, each in enumerate(form.fields, 1)}
    written: dict[str, Any] = {
        "number": one_of(NEW, *numbers),
        "after": one_of(KEEP, "top", *numbers),
        **rewriting.field_keys("section", "ref"),
        **dict.fromkeys(("help", "onlyIf", "answerIs"), str),
    }
    most = limits.ENTITY_FIELDS.most
    fields: dict[str, Any] = {
        "write": several(create_model("WrittenQuestion", **written), 0, most),
        "remove": several(one_of(*numbers or ["none"]), 0, most),
        **dict.fromkeys(_TEXTS.values(), str),
        **rewriting.rest_keys(),
    }
    chosen = "".join(f"Question {n} is selected.\n" for n, q in numbers.items() if q.id == selected)
    context = [shown(form), drafts.write_in(form.language)]
    task = f"{_TASK}\n{chosen}Request: {instruction}"
    wrote = dict(
        await llm.fill(create_model("FormChanges", **fields), Prompt(drafting.RULES, context, task))
    )

    def edit(draft: Form) -> None:
        changes = [dict(each) for each in wrote["write"]]
        for number in {each["number"] for each in changes} & set(numbers):
            check_unedited(numbers[number], _find(draft, numbers[number]))
        last: dict[str, Question] = {}
        for each in changes:
            _write(draft, each, numbers, last)
        dropped = set(wrote["remove"]) - {each["number"] for each in changes}
        ids = {numbers[number].id for number in dropped & set(numbers)}
        draft.fields = [each for each in draft.fields if each.id not in ids]
        _clear_forward_conditions(draft.fields)
        rewriting.apply_rest(draft, form, wrote, _TEXTS)

    return edit


def _find(form: Form, question: Question | None) -> Question | None:
    return next((each for each in form.fields if question and each.id == question.id), None)


def _write(
    form: Form, wrote: Json, numbers: dict[str, Question], last: dict[str, Question]
) -> None:
    """`last` has the question that was last put at each place, which the next one follows."""
    question = _find(form, numbers.get(wrote["number"]))
    if question is None:
        kind: Any = "section" if wrote["type"] == "section" else "text"
        question = Question(id=fresh_id("q"), type=kind, label="")
        form.fields.append(question)
    anchor = last.get(wrote["after"]) or _find(form, numbers.get(wrote["after"]))
    if wrote["after"] != KEEP and anchor is not question and (anchor or wrote["after"] == "top"):
        form.fields.remove(question)
        form.fields.insert(form.fields.index(anchor) + 1 if anchor else 0, question)
        last[wrote["after"]] = question
    rewriting.apply_field(question, wrote)
    question.help = drafts.kept(question.help, wrote["help"], drafts.SENTENCE_CHARS)
    if wrote["onlyIf"] != KEEP:
        earlier = form.fields[: form.fields.index(question)]
        condition = drafting.condition_of(wrote["onlyIf"], wrote["answerIs"], earlier)
        if not wrote["onlyIf"] or (condition and (wrote["answerIs"] or not question.show_if)):
            question.show_if = condition


def _clear_forward_conditions(fields: Sequence[Question]) -> None:
    earlier = set()
    for question in fields:
        if question.show_if and question.show_if.field not in earlier:
            question.show_if = None
        earlier.add(question.id)
