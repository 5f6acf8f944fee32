"""Writing a quiz. The model gives right and wrong answers, and code hides which is which."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from greenroom.core.phrase import Phrase
from greenroom.verticals.canvas.drafts import Form, several
from greenroom.verticals.canvas.markup import to_plain
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.quiz import Question
from greenroom.verticals.lesson.scenes import QuizScene, Scene
from greenroom.verticals.lesson.writing.commission import Commission, Finish, keyed
from greenroom.verticals.lesson.writing.questions import folded, question_forms, read_questions
from greenroom.verticals.lesson.writing.wording import line, say, sentences, worded

_INVITATION = Phrase(
    "Let's see what you remember. Take your time.", "来看看你记住了多少。慢慢想，不着急。"
)


def _form(commission: Commission) -> Form:
    """In a revision, the request decides how many questions there are of each type."""
    forms = question_forms(commission.small, commission.lesson.language)
    if commission.small:
        return _short_form(forms)

    def some(kind: str, most: int) -> Any:
        return several(forms[kind], 0, 30) if commission.revising else several(forms[kind], 1, most)

    fields = {
        # First, while the model does not yet know the answers that it might give away.
        "teacher_invites_the_class": str,
        "single_choice": some("single", 6),
        "multiple_choice": some("multiple", 2),
        "short_answer": some("short_answer", 2),
    }
    asks = (
        "The teacher invites the class to a quiz in one or two sentences, which hint at no "
        "answer. Give about 3 questions with one right answer and three wrong ones, 1 with several "
        "right answers, and 1 to be answered in a sentence or two. Test the understanding of what "
        "earlier scenes taught. Wrong answers are tempting mistakes, as long and as exact as the "
        "right ones. Options are shuffled, so nothing refers to their letters or order."
    )
    return Form(asks, fields)


def _short_form(forms: dict[str, type[BaseModel]]) -> Form:
    fields = {
        # After questions, a small model would write questions in place of terms.
        "multiple_choice": keyed(several(forms["multiple"], 1, 1), "vocabulary"),
        "single_choice": several(forms["single"], 2, 2),
        "short_answer": several(forms["short_answer"], 1, 1),
    }
    asks = "Define each term in under 10 words. Then write a quiz, with answers of under 6 words."
    return Form(asks, fields)


async def write_quiz(commission: Commission) -> Finish:
    draft = await commission.fill("QuizScene", _form(commission))
    written = [*draft["single_choice"], *draft["multiple_choice"], *draft["short_answer"]]
    questions = read_questions(written, commission.lesson.language)

    def finish(scene: Scene, lesson: Lesson) -> Scene:
        if not questions:
            return commission.fallback(scene, lesson)
        usual = worded(_INVITATION, lesson.language, "")
        invitation = _discreet(draft.get("teacher_invites_the_class", usual), questions)
        old = {_substance(each): each for each in scene.questions} if scene.type == "quiz" else {}
        # Learners' answers are stored under a question's id, so one that is unchanged keeps it.
        kept = [_carried_over(old.get(_substance(each)), each) for each in questions]
        return QuizScene(**commission.ready(scene, draft, say(invitation)), questions=kept)

    return finish


def _right_texts(question: Question) -> list[str]:
    chosen = [option.text for option in question.options if option.id in question.answer]
    return chosen or question.answer


def _substance(question: Question) -> tuple[str, frozenset[str], frozenset[str]]:
    options = (folded(option.text) for option in question.options)
    return question.question, frozenset(options), frozenset(map(folded, _right_texts(question)))


def _carried_over(old: Question | None, new: Question) -> Question:
    advice = {"explanation": new.explanation, "rubric": new.rubric}
    return old.model_copy(update={k: v for k, v in advice.items() if v}) if old else new


def _discreet(speech: str, questions: Sequence[Question]) -> str:
    """Without the sentences that hold a right answer."""
    answers = [folded(to_plain(text)).casefold() for it in questions for text in _right_texts(it)]
    told = re.compile("|".join(rf"(?<![a-z\d]){re.escape(it)}(?![a-z\d])" for it in answers))
    return "".join(
        each for each in sentences(to_plain(line(speech))) if not told.search(each.casefold())
    )
