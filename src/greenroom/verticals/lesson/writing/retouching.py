"""Changes to one question of a quiz. Asked for the whole quiz, a small model loses the others."""

from greenroom.verticals.canvas.drafts import Form, several
from greenroom.verticals.lesson.quiz import Question
from greenroom.verticals.lesson.scenes import QuizScene
from greenroom.verticals.lesson.writing.commission import Commission, unusable
from greenroom.verticals.lesson.writing.questions import question_forms, read_questions
from greenroom.verticals.lesson.writing.wording import ADD, REMOVE, mentions

_ORDINALS = ("first|一", "second|二", "third|三", "fourth|四", "fifth|五")


def _meant(request: str, count: int) -> int | None:
    """The place of the question in "question 2", "the last question" or "第二题"."""
    for place in range(count):
        names = [
            str(place + 1),
            *_ORDINALS[place : place + 1],
            *["last|最后一"] * (place == count - 1),
        ]
        if mentions(
            request, rf"\b(question |q){place + 1}\b|(?<!\d)({'|'.join(names)})( question|道?题)"
        ):
            return place
    return None


async def retouched(commission: Commission, quiz: QuizScene) -> QuizScene | None:
    """None if the request is about the whole quiz."""
    request, questions = commission.request, list(quiz.questions)
    place = _meant(request, len(questions))
    if mentions(request, ADD):
        questions += await _one(commission, "single")
    elif place is None:
        return None
    elif mentions(request, REMOVE):
        del questions[place]
    else:
        old = questions[place]
        questions[place : place + 1] = await _one(commission, old.type, f" It was: {old.question}")
    return QuizScene(**dict(quiz) | {"questions": questions})


async def _one(commission: Commission, kind: str, was: str = "") -> list[Question]:
    fields = {"questions": several(question_forms(True, commission.lesson.language)[kind], 1, 1)}
    asks = f"Write one new quiz question. Keep the answers short.{was}"
    draft = await commission.fill("QuizQuestion", Form(asks, fields))
    if not (questions := read_questions(draft["questions"], commission.lesson.language)):
        raise unusable()
    return questions
