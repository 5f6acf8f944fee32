"""Writing a quiz. The model gives right and wrong answers, and code hides which is which."""

import random
import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, Field

from greenroom.core.phrase import Phrase
from greenroom.verticals.canvas.drafts import Form, several
from greenroom.verticals.canvas.markup import to_plain
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.quiz import Option, Question
from greenroom.verticals.lesson.scenes import QuizScene, Scene
from greenroom.verticals.lesson.writing.commission import Commission, Finish
from greenroom.verticals.lesson.writing.wording import capitalised, line, say, sentences, worded

_LETTER = re.compile(r"^(?:[(（][A-Ea-e][)）]\s*|[A-Ea-e][)）、]\s*|[A-E][.:] (?=[A-Z\d]))")
# It means nothing once the options are shuffled.
_BY_PLACE = re.compile(r"(all|none|both) of the above|以上(都|均|全)", re.IGNORECASE)
_WHICH = Phrase("Which of these are {things}?", "下面哪些是{things}？")
SHORT_ANSWER_POINTS = 2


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
    right_answer: str
    wrong_answers: Annotated[list[str], Field(min_length=3, max_length=3)]
    explanation: str = Field(alias="because")


class Category(BaseModel):
    # A small model cannot write a question with two right answers, but it can sort things.
    plural_category: str
    right_answers: list[str] = Field(alias="real_examples", min_length=2, max_length=2)
    wrong_answers: list[str] = Field(alias="unrelated_things", min_length=2, max_length=2)


class SmallOpen(BaseModel):
    question: str = Field(alias="why_question")
    model_answer: str


QUESTION_FORMS: dict[bool, dict[str, type[BaseModel]]] = {
    False: {"single": Choice, "multiple": Choices, "short_answer": Open},
    True: {"single": SmallChoice, "multiple": Category, "short_answer": SmallOpen},
}
"""By whether the model is small, and then by the type of question."""


def _form(small: bool, free: bool) -> Form:
    """With `free`, a request decides how many questions there are of each type."""

    def some(kind: str, few: int, many: int) -> Any:
        least, most = (few, few) if small else (0, 30) if free else (1, many)
        return several(QUESTION_FORMS[small][kind], least, most)

    fields = {
        # First, while the model does not yet know the answers that it might give away.
        "teacher_invites_the_class": str,
        "single_choice": some("single", 2, 6),
        "multiple_choice": some("multiple", 1, 2),
        "short_answer": some("short_answer", 1, 2),
    }
    asks = (
        "Write a quiz on it. Invite the class in one sentence. Keep each answer under 8 words."
        if small
        else "The teacher invites the class to a quiz in one or two sentences, which hint at no "
        "answer. Give about 3 questions with one right answer and three wrong ones, 1 with several "
        "right answers, and 1 to be answered in a sentence or two. Test the understanding of what "
        "earlier scenes taught. Wrong answers are tempting mistakes, as long and as exact as the "
        "right ones. Options are shuffled, so nothing refers to their letters or order."
    )
    return Form(asks, fields)


async def write_quiz(commission: Commission) -> Finish:
    draft = await commission.fill("QuizScene", _form(commission.small, commission.revising))
    written = [*draft["single_choice"], *draft["multiple_choice"], *draft["short_answer"]]
    questions = read_questions(written, commission.lesson.language)

    def finish(scene: Scene, lesson: Lesson) -> Scene:
        if not questions:
            return commission.fallback(scene, lesson)
        invitation = _discreet(draft["teacher_invites_the_class"], questions)
        old = {_substance(each): each for each in scene.questions} if scene.type == "quiz" else {}
        # Learners' answers are stored under a question's id, so one that is unchanged keeps it.
        kept = [_carried_over(old.get(_substance(each)), each) for each in questions]
        return QuizScene(**commission.ready(scene, draft, say(invitation)), questions=kept)

    return finish


def read_questions(written: Sequence[BaseModel], language: str) -> list[Question]:
    questions = (question for each in written for question in _read(dict(each), language))
    return list({_folded(each.question): each for each in questions}.values())


def _folded(text: str) -> str:
    return text.casefold().rstrip(".。?？")


def _options(texts: Sequence[str], unlike: Sequence[Option] = ()) -> list[Option]:
    taken = {_folded(option.text) for option in unlike}
    cleaned = (line(_LETTER.sub("", text.strip())).rstrip(".。") for text in texts)
    distinct = {_folded(text): text for text in cleaned if text and not _BY_PLACE.match(text)}
    return [Option(text=text) for key, text in distinct.items() if key not in taken]


def _read(wrote: dict[str, Any], language: str) -> Iterator[Question]:
    """A choice with no wrong answer left becomes a question to answer in words."""
    question, explanation = line(wrote.get("question", "")), line(wrote.get("explanation", ""))
    if things := line(wrote.get("plural_category", "")):
        question = line(worded(_WHICH, language, f"{things}?", things=things.rstrip(".?")))
    right = _options(wrote.get("right_answers", [wrote.get("right_answer", "")]))
    wrong = _options(wrote.get("wrong_answers", ()), right)
    model_answer = line(wrote.get("model_answer", "; ".join(option.text for option in right)))
    if question and right and wrong:
        options = random.sample([*right, *wrong], len(right) + len(wrong))
        yield Question(
            type="single" if len(right) == 1 else "multiple",
            question=question,
            options=options,
            answer=[option.id for option in options if option in right],
            explanation=capitalised(explanation),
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


def _right_texts(question: Question) -> list[str]:
    chosen = [option.text for option in question.options if option.id in question.answer]
    return chosen or question.answer


def _substance(question: Question) -> tuple[str, frozenset[str], frozenset[str]]:
    options = (_folded(option.text) for option in question.options)
    return question.question, frozenset(options), frozenset(map(_folded, _right_texts(question)))


def _carried_over(old: Question | None, new: Question) -> Question:
    advice = {"explanation": new.explanation, "rubric": new.rubric}
    return old.model_copy(update={k: v for k, v in advice.items() if v}) if old else new


def _discreet(speech: str, questions: Sequence[Question]) -> str:
    """Without the sentences that hold a right answer."""
    answers = [_folded(to_plain(text)) for each in questions for text in _right_texts(each)]
    told = re.compile("|".join(rf"(?<![a-z\d]){re.escape(it)}(?![a-z\d])" for it in answers))
    return "".join(
        each for each in sentences(to_plain(line(speech))) if not told.search(each.casefold())
    )
