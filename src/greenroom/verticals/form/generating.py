"""Writing a form from a brief."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import create_model

from greenroom.core import limits
from greenroom.core.phrase import Phrase
from greenroom.models.llm import Llm, Prompt
from greenroom.sources.reading import Reading
from greenroom.studio.vertical import Brief
from greenroom.verticals.canvas.drafts import one_of, several
from greenroom.verticals.canvas.labels import unlabelled
from greenroom.verticals.form import drafting
from greenroom.verticals.form.document import Form, Question
from greenroom.verticals.form.drafting import QuestionDraft
from greenroom.verticals.looks import MOODS
from greenroom.verticals.modelling import drafts, finding
from greenroom.verticals.modelling.naming import fresh_id
from greenroom.verticals.modelling.restyling import STYLES, first_look

NAME = Phrase("Name", "姓名")

_SIGNS_UP = r"sign[- ]?up|\brsvp|\bregistration|报名|登记"
_MOST_TOPICS = 6
_TOPICS = (
    r"\bask(?:s|ing)?(?: them| people| guests)? (?:about|for) ([^.;!?]+)"
    r"|(?:询问|问一下|问问|[，,、\s]问)([^。；！？]+)"
)
_FOLLOWS = r"if (?:yes|so)\b|如果?[是有]"
_IDENTIFIES = r"\bname\b|e-?mail|姓名|名字"


class PlannedQuestion(QuestionDraft):
    section: str


async def write_form(brief: Brief, llm: Llm, reading: Reading) -> Form:
    limits.GENERATED_PARTS.check(brief.parts or 0)
    context = drafts.material(brief, reading, llm.profile.small)
    return await (_in_small_steps if llm.profile.small else _at_once)(brief, context, llm)


async def _at_once(brief: Brief, context: list[str], llm: Llm) -> Form:
    count = f"exactly {brief.parts} questions" if brief.parts else "its questions, usually 3 to 8"
    fields: dict[str, Any] = {
        "language": drafts.language_field(brief, small=False),
        "title": str,
        "description": str,
        "questions": several(
            PlannedQuestion, brief.parts or 1, brief.parts or limits.GENERATED_PARTS.most
        ),
        "submitLabel": str,
        "thanks": str,
        "style": one_of(*MOODS),
        "emoji": str,
    }
    task = (
        f"Write the form: a short title, one welcoming sentence, {count}, the words on its button, "
        "a sentence of thanks, a style and one emoji. Only in a long form, `section` is the "
        f"heading that a question stands under.\nStyles:\n{STYLES}\n"
        f"{drafts.language_wanted(brief)}\n"
        f"Request: {brief.text}"
    )
    prompt = Prompt(drafting.RULES, context, task)
    wrote = dict(await llm.fill(create_model("FormPlan", **fields), prompt))
    return Form(
        **drafts.heading(wrote, brief),
        look=first_look(brief.text, wrote["style"], wrote["emoji"]),
        fields=_sectioned(wrote["questions"], brief),
        submit_label=drafts.line(wrote["submitLabel"]),
        thanks=drafts.line(wrote["thanks"], drafts.SENTENCE_CHARS),
    )


def _sectioned(plans: Sequence[PlannedQuestion], brief: Brief) -> list[Question]:
    """Headings are left out where there would be one, or about as many as questions."""
    headings = [drafts.line(plan.section) for plan in plans]
    wanted = 1 < len(set(headings)) <= len(plans) / 2
    fields: list[Question] = []
    current = ""
    for heading, plan in zip(headings, plans, strict=True):
        if wanted and heading not in ("", current):
            fields.append(Question(id=fresh_id("s"), type="section", label=(current := heading)))
        fields.append(drafting.question_of(plan, fields, brief.text))
    return fields


async def _in_small_steps(brief: Brief, context: list[str], llm: Llm) -> Form:
    """A small model writes only words. Code picks the types, and sees that nothing is missed."""
    least, most = (brief.parts, brief.parts) if brief.parts else (3, 6)
    fields: dict[str, Any] = {
        "language": drafts.language_field(brief, small=True),
        "title": str,
        "questions": several(str, least, most),
    }
    task = (
        f"Write a short title and {brief.parts or 'a few'} different questions for the person who "
        f"fills in the form. {drafts.language_wanted(brief)}"
        f"\nRequest: {brief.text}"
    )
    prompt = Prompt(drafting.SMALL_RULES, context, task)
    wrote = dict(
        await llm.fill(create_model("FormPlan", **fields), prompt, max_tokens=80 + 50 * most)
    )
    form = Form(**drafts.heading(wrote, brief), look=first_look(brief.text))
    about = f"Form: {form.title}"
    labels = [drafts.line(each) for each in unlabelled(wrote["questions"])]
    if not brief.parts:
        labels = drafts.different(labels)
    missed = [
        await drafting.label_about(topic, about, form.language, llm)
        for topic in _topics(brief.text)[: brief.parts]
        if not any(finding.terms(topic) & finding.terms(label) for label in labels)
    ]
    room = most - len(missed)
    if _lacks_a_name(brief.text, labels):
        labels.insert(0, NAME(drafts.spoken(form.language)))
    kept = labels[:room] if brief.parts else labels
    for label in [*kept, *missed] or [""]:
        question = await drafting.small_question(label or form.title, about, form.language, llm)
        form.fields.append(_placed(question, form.fields))
    return form


def _lacks_a_name(brief: str, labels: Sequence[str]) -> bool:
    """A sign-up is useless without one."""
    asks = any(re.search(r"\bname\b|姓名|名字", each, re.IGNORECASE) for each in labels)
    return not asks and bool(re.search(_SIGNS_UP, brief, re.IGNORECASE))


def _topics(brief: str) -> list[str]:
    """What "…, ask about allergies and parking" insists on."""
    found = re.search(_TOPICS, brief, re.IGNORECASE)
    topics = finding.listed(found[1] or found[2]) if found else []
    return [each for each in topics if finding.terms(each)][:_MOST_TOPICS]


def _placed(question: Question, earlier: Sequence[Question]) -> Question:
    last = earlier[-1] if earlier else None
    if last and drafting.is_yes_or_no(last) and re.match(_FOLLOWS, question.label, re.IGNORECASE):
        question.show_if = drafting.yes_or_no(last, yes=True)
    question.required = not earlier and bool(re.search(_IDENTIFIES, question.label, re.IGNORECASE))
    return question
