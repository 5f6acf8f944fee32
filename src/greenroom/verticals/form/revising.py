"""Changing a form by words."""

import re
from functools import partial
from typing import Any

from pydantic import create_model

from greenroom.core import limits
from greenroom.core.phrase import Phrase
from greenroom.models.llm import Llm, Prompt
from greenroom.verticals.canvas.drafts import several
from greenroom.verticals.form import drafting, rewriting
from greenroom.verticals.form.document import ANSWERS, Condition, Form, Question
from greenroom.verticals.form.rules import condition_faults
from greenroom.verticals.modelling import drafts, finding
from greenroom.verticals.modelling.additions import Addition, addition_in
from greenroom.verticals.modelling.edits import retype
from greenroom.verticals.modelling.fielding import FieldRevision, Place
from greenroom.verticals.modelling.naming import fresh_id
from greenroom.verticals.modelling.revising import Edit, Step, known
from greenroom.verticals.modelling.wishes import Wish


class FormRevision(FieldRevision[Form]):
    examples = Phrase(
        "Try “rename Name to Full name”, “drop the phone question”, “add a question about "
        "parking” or “make it look like a wedding invitation”.",
        "可以试试「把姓名改成全名」「删除电话问题」「添加一个关于停车的问题」或「改成婚礼请柬风格」。",
    )

    def __init__(
        self, document: Form, selected: str | None = None, *, overheard: bool = False
    ) -> None:
        super().__init__(document, selected, overheard=overheard)
        self.topic = Place(ANSWERS, selected) if selected else None

    def groups(self, document: Form) -> dict[str, list[Any]]:
        return {ANSWERS: document.fields}

    def locate(self, subject: str, exact: bool) -> Place | None:
        fields, questions = self.document.fields, self.document.questions
        index = finding.find(subject, [each.label for each in fields], exact=exact)
        if index is None:
            index = finding.find(subject, [each.name or "" for each in fields], exact=True)
        if index is not None:
            return Place(ANSWERS, fields[index].id)
        index = finding.numbered(subject, len(questions))
        return None if index is None else Place(ANSWERS, questions[index].id)

    def step_for(self, wish: Wish, exact: bool) -> Step | None:
        if wish.verb == "add":
            return self._add(addition_in(wish.words))
        if wish.verb == "condition":
            place = self.one(wish.subject, exact)
            condition = place and self._condition(wish.words, place)
            if not (place and condition):
                return None
            return self.on([place], lambda question: setattr(question, "show_if", condition))
        return super().step_for(wish, exact)

    async def rewrite(self, instruction: str, llm: Llm) -> Edit:
        return await rewriting.rewrite(self.document, self.selected, instruction, llm)

    def mend(self, draft: Form) -> None:
        """What depended on a question or an option that is gone is asked of everyone."""
        questions = {each.id: each for each in draft.questions}
        for each in draft.fields:
            if each.show_if and any(condition_faults(each.show_if, questions)):
                each.show_if = None

    def _condition(self, words: str, place: Place | None) -> Condition | None:
        """In "they are driving" or "meal is fish"."""
        others = [q for q in self.document.questions if q.options or q.type == "boolean"]
        others = [each for each in others if not place or each.id != place.id]
        index = finding.mentioned(words, [each.label for each in others])
        if index is not None and drafting.is_yes_or_no(others[index]):
            return drafting.yes_or_no(others[index], yes=not drafting.denies(words))
        sources = others if index is None else [others[index]]
        options = [(source, option) for source in sources for option in source.options]
        if (index := finding.mentioned(words, [option.label for _, option in options])) is None:
            return None
        source, option = options[index]
        op: Any = "contains" if source.type == "multichoice" else "eq"
        return Condition(
            field=source.id, op="ne" if drafting.denies(words) else op, value=option.id
        )

    def _add(self, addition: Addition) -> Step | None:
        if addition.noun == "section":
            label = drafts.capital(addition.topic)
            section = Question(id=fresh_id("s"), type="section", label=label)
            return known(self._inserting([section], addition)) if label else None
        if not addition.topic or not (addition.noun == "field" or self._names_a_question(addition)):
            return None
        self.topic = Place(ANSWERS, fresh_id("q"))
        return partial(self._write, addition, self.topic.id)

    def _names_a_question(self, addition: Addition) -> bool:
        """As "add parking" does, and "add a hint to Name" or "add tofu to the meals" does not."""
        other = re.search(r"\bto\b|\b(?:description|title|emoji|hint|help)\b", addition.topic, re.I)
        return not (self.overheard or other)

    async def _write(self, addition: Addition, first_id: str, llm: Llm) -> Edit:
        questions = await (self._small if llm.profile.small else self._capable)(addition, llm)
        provisional, questions[0].id = questions[0].id, first_id
        for question in questions:
            if question.show_if and question.show_if.field == provisional:
                question.show_if.field = first_id
            if addition.kind:
                retype(question, addition.kind, drafts.options_of(addition.options))
            if addition.required is not None:
                question.required = addition.required
            if addition.condition and not question.show_if:
                question.show_if = self._condition(addition.condition, None)
        return self._inserting(questions, addition)

    async def _small(self, addition: Addition, llm: Llm) -> list[Question]:
        about, language = f"Form: {self.document.title}", self.document.language
        questions = []
        for topic in addition.topics:
            label = drafts.capital(drafts.line(topic))
            if not addition.verbatim:
                label = await drafting.label_about(topic, about, language, llm)
            questions.append(await drafting.small_question(label, about, language, llm))
        return questions

    async def _capable(self, addition: Addition, llm: Llm) -> list[Question]:
        form, most = self.document, limits.GENERATED_PARTS.most if addition.several else 1
        schema = create_model("NewQuestions", questions=several(drafting.QuestionDraft, 1, most))
        context = [rewriting.shown(form), drafts.write_in(form.language)]
        task = f"Write only what is to be added to this form.\nRequest: add {addition.words}"
        wrote = await llm.fill(schema, Prompt(drafting.RULES, context, task))
        questions: list[Question] = []
        for draft in dict(wrote)["questions"]:
            questions.append(
                drafting.question_of(draft, [*form.fields, *questions], addition.topic)
            )
        return questions

    def _inserting(self, questions: list[Question], addition: Addition) -> Edit:
        anchor = self.one(addition.anchor, False) if addition.anchor else None

        def edit(draft: Form) -> None:
            at = 0 if addition.side == "first" else len(draft.fields)
            if anchor:
                at = [each.id for each in draft.fields].index(self.field(draft, anchor).id)
                at += addition.side == "after"
            draft.fields[at:at] = questions

        return edit
