"""Which questions someone is asked, given their answers."""

import operator
from typing import Any

from greenroom.core.wire import Json
from greenroom.verticals.form.document import Condition, Form, Question
from greenroom.verticals.form.rules import ORDERED
from greenroom.verticals.modelling.faults import ordered

_COMPARISONS = {
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "lte": operator.le,
    "gt": operator.gt,
    "gte": operator.ge,
}


def hidden(form: Form, values: Json) -> set[str]:
    """The ids of the questions that are not asked. `values` are by id, and may be anything."""
    asked: dict[str, Question] = {}
    section_shown = True
    for question in form.fields:
        condition = question.show_if
        source = condition and asked.get(condition.field)
        shown = condition is None or bool(source and _met(condition, source, values))
        if question.type == "section":
            section_shown = shown
        elif shown and section_shown:
            asked[question.id] = question
    return {question.id for question in form.questions} - set(asked)


def _met(condition: Condition, question: Question, values: Json) -> bool:
    answer: Any = values.get(question.id, question.default)
    wanted, op = condition.value, condition.op
    if question.type == "boolean":
        answer = answer is True
    if answer is None or answer == [] or (isinstance(answer, str) and not answer.strip()):
        return False
    if op == "answered":
        return True
    if wanted in (None, ""):
        return False
    if question.type == "multichoice":
        return isinstance(answer, list) and (wanted in answer) != (op == "ne")
    if op == "contains":
        return isinstance(answer, str) and wanted.lower() in answer.lower()
    if question.type in ORDERED:
        answer, wanted = ordered(question.type, answer), ordered(question.type, wanted)
    return answer is not None and bool(_COMPARISONS[op](answer, wanted))
