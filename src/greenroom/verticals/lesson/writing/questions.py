"""What a model fills in for each type of question. It cannot write a key that names no option."""

import random
import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, Field

from greenroom.core import limits
from greenroom.core.phrase import Phrase, clip
from greenroom.verticals.canvas.cleaning import clean_literal, echoes
from greenroom.verticals.canvas.labels import unlabelled_groups
from greenroom.verticals.lesson.quiz import Option, Question
from greenroom.verticals.lesson.widgets.drafts import Term
from greenroom.verticals.lesson.writing.wording import (
    GENOTYPE,
    OWN_LANGUAGES,
    capitalised,
    line,
    worded,
)

SHORT_ANSWER_POINTS = 2
# Words whose case means nothing, unlike that of `Aa`, `Co`, `mW` and `\Delta`.
_PLAIN_WORD = re.compile(
    rf"(?<![\w\\])(?!{GENOTYPE})(?:[^\W\d_]{{3,}}\b|(?:A|An|As|At|By|I[fnst]|No|O[fn]|To|We)(?= ))"
    r"|^No$"
)
# An unopened bracket is never content, and on one option alone it would give the key away.
_LONE_LETTER = re.compile(r"^\s*[A-Ea-e][)）]\s*(?=\S)")
_FULL_STOP = re.compile(r"(?<=[^.。])[.。]$|(?<=[^\W\d_]{3})[,，、]$")
# It means nothing once the options are shuffled.
_BY_PLACE = re.compile(r"(all|none|both) of the above|以上(都|均|全)", re.IGNORECASE)
_WHICH = Phrase("Which of these definitions are right?", "下面哪些解释是正确的？")


class Choice(BaseModel):
    question: str
    right_answer: str
    wrong_answers: Annotated[list[str], Field(min_length=1, max_length=6)]
    explanation: str


class Choices(BaseModel):
    question: str
    right_answers: Annotated[list[str], Field(min_length=2, max_length=5)]
    wrong_answers: Annotated[list[str], Field(min_length=1, max_length=5)]
    explanation: str


class Open(BaseModel):
    question: str
    model_answer: str
    must_mention: str


class SmallChoice(BaseModel):
    question: str
    right_answer: str = Field(alias="short_right_answer")
    wrong_answers: Annotated[list[str], Field(min_length=3, max_length=3)]
    explanation: str = Field(alias="because")


# A small model's wrong answers are often right, so code makes them by swapping two definitions.
class Glossary(BaseModel):
    terms: Annotated[list[Term], Field(min_length=4, max_length=4)]


class SmallOpen(BaseModel):
    question: str = Field(alias="why_question")
    model_answer: str


def question_forms(small: bool, language: str) -> dict[str, type[BaseModel]]:
    """By the type of question."""
    if not small:
        return {"single": Choice, "multiple": Choices, "short_answer": Open}
    multiple = Glossary if language in OWN_LANGUAGES else Choices
    return {"single": SmallChoice, "multiple": multiple, "short_answer": SmallOpen}


def read_questions(written: Sequence[BaseModel], language: str) -> list[Question]:
    drafts = (_swapped(it, language) if isinstance(it, Glossary) else dict(it) for it in written)
    questions = (question for draft in drafts for question in _read(draft))
    return list({folded(each.question): each for each in questions}.values())


def folded(text: str) -> str:
    """The same for two texts only if they mean the same."""

    def lowered(word: re.Match[str]) -> str:
        shouted = word[0].isupper() and len(word[0]) > 3
        return word[0].casefold() if word[0].istitle() or shouted else word[0]

    return _PLAIN_WORD.sub(lowered, _FULL_STOP.sub("", text.rstrip("?？") or text))


def _options(texts: Sequence[str], unlike: Sequence[Option] = ()) -> list[Option]:
    texts = [_LONE_LETTER.sub("", text) for text in texts]
    taken = {folded(option.text) for option in unlike}
    cleaned = (
        _FULL_STOP.sub("", clip(clean_literal(it), limits.ELEMENT_CHARS.most)) for it in texts
    )
    distinct = {folded(text): text for text in cleaned if text and not _BY_PLACE.match(text)}
    return [Option(text=text) for key, text in distinct.items() if key not in taken]


def _swapped(glossary: Glossary, language: str) -> dict[str, Any]:
    """As `Choices`, unless too few of its terms differ."""
    meanings = {capitalised(line(it.term)): line(it.short_definition) for it in glossary.terms}
    terms = list({meaning: term for term, meaning in meanings.items() if term and meaning}.values())
    if len(terms) < 3:
        return {}
    *kept, one, other = terms

    def defined(term: str, as_term: str) -> str:
        return f"**{term}**: {_FULL_STOP.sub('', meanings[as_term])}"

    return {
        "question": worded(_WHICH, language, ""),
        "right_answers": [defined(term, term) for term in kept],
        "wrong_answers": [defined(one, other), defined(other, one)],
        "explanation": f"{defined(one, one)}. {defined(other, other)}.",
    }


def _read(wrote: dict[str, Any]) -> Iterator[Question]:
    """A choice with no wrong answer left becomes a question to answer in words."""
    question, explanation = line(wrote.get("question", "")), line(wrote.get("explanation", ""))
    keys = wrote.get("right_answers", [wrote.get("right_answer", "")])
    keys, others = unlabelled_groups([keys, wrote.get("wrong_answers", ())])
    right = _options(keys)
    wrong = _options(others, right)
    model_answer = line(wrote.get("model_answer", "; ".join(option.text for option in right)))
    if question and right and wrong:
        options = random.sample([*right, *wrong], len(right) + len(wrong))
        yield Question(
            type="single" if len(right) == 1 else "multiple",
            question=question,
            options=options,
            answer=[option.id for option in options if option in right],
            explanation="" if echoes(explanation, model_answer) else capitalised(explanation),
        )
    elif question and model_answer:
        yield Question(
            type="short_answer",
            question=question,
            answer=[model_answer],
            explanation=explanation,
            rubric=line(wrote.get("must_mention", "")) or model_answer,
            points=SHORT_ANSWER_POINTS,
        )
