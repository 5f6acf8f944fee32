"""Flaws in a valid form."""

from collections.abc import Iterator

from greenroom.studio.vertical import Diagnostic
from greenroom.verticals.form.document import Form, Question
from greenroom.verticals.form.tables import names, wanted_name


def check_form(form: Form) -> Iterator[Diagnostic]:
    if not form.questions:
        message, hint = "The form asks nothing.", "Add a question."
        yield Diagnostic(code="no_questions", message=message, hint=hint, path="/fields")
    named = names(form)
    for index, question in enumerate(form.fields):
        for code, message, hint in _flaws(question, named.get(question.id)):
            yield Diagnostic(code=code, message=message, hint=hint, path=f"/fields/{index}")


def _flaws(question: Question, name: str | None) -> Iterator[tuple[str, str, str]]:
    labels = [option.label.strip() for option in question.options]
    if not question.label.strip():
        yield "no_label", "This question has no words.", "Give it a label."
    elif name and name != wanted_name(question):
        message = f"Its name is taken, so its answers are kept under “{name}”."
        yield "name_taken", message, "Give it another label, or a `name`."
    if len(set(labels)) < len(labels) or "" in labels:
        yield "unclear_options", "An option is blank or repeats another.", "Reword or remove it."
    condition = question.show_if
    if condition and condition.op != "answered" and condition.value in (None, ""):
        yield "never_shown", "Its condition has no value, so it is never shown.", "Give it one."
    if question.unique and question.default is not None:
        message = "Only one answer can keep the default of a unique question."
        yield "unique_default", message, "Remove the default."
    if question.unique and question.type in ("boolean", "rating"):
        message = "Each value can be given once, so the form will soon refuse everyone."
        yield "unique_scale", message, "Set `unique` to false."
