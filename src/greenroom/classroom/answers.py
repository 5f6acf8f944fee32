"""Answers as they are stored, each with its question as it stood, and as a learner gets them."""

from typing import Self

import sqlalchemy as sa

from greenroom.core.errors import Problem
from greenroom.core.wire import Wire
from greenroom.store.database import Transaction
from greenroom.store.tables.teaching import answers, seats
from greenroom.verticals.lesson.grading import Grade, Status
from greenroom.verticals.lesson.quiz import Question


class Answer(Wire):
    question: Question
    """What it was marked against, whatever the lesson says now."""
    given: list[str]
    answered_at: int
    grade: Grade = Grade()
    marked_by: str | None = None
    """The teacher who set the mark."""
    error: Problem | None = None
    """Why the grader gave no grade."""


class Marked(Wire):
    """An answer, with the key that giving it has earned."""

    given: list[str]
    """The ids of the chosen options, or the one text of a short answer."""
    status: Status
    score: float | None
    comment: str
    answer: list[str]
    explanation: str
    error: Problem | None

    @classmethod
    def of(cls, answer: Answer, now: Question | None = None) -> Self:
        """The score is out of what the question is worth `now`."""
        return cls(
            given=answer.given,
            status=answer.grade.status,
            score=answer.grade.score((now or answer.question).points),
            comment=answer.grade.comment,
            answer=answer.question.answer,
            explanation=answer.question.explanation,
            error=answer.error,
        )


def find(tx: Transaction, seat_id: str, question_id: str) -> Answer | None:
    stored = tx.scalar(sa.select(answers.c.answer).where(_is(seat_id, question_id)))
    return None if stored is None else Answer.model_validate(stored)


def of_seat(tx: Transaction, seat_id: str) -> dict[str, Answer]:
    """By question."""
    return _by_seat(tx, seats.c.id == seat_id).get(seat_id, {})


def of_class(tx: Transaction, class_id: str) -> dict[str, dict[str, Answer]]:
    """By seat, then by question."""
    return _by_seat(tx, seats.c.class_id == class_id)


def add(tx: Transaction, seat_id: str, answer: Answer) -> None:
    row = {"seat_id": seat_id, "question_id": answer.question.id, "answer": answer.json_value()}
    tx.execute(answers.insert(), row)


def save(tx: Transaction, seat_id: str, answer: Answer) -> None:
    here = _is(seat_id, answer.question.id)
    tx.execute(answers.update().where(here).values(answer=answer.json_value()))


def delete(tx: Transaction, seat_id: str, question_id: str) -> None:
    tx.execute(answers.delete().where(_is(seat_id, question_id)))


def _is(seat_id: str, question_id: str) -> sa.ColumnElement[bool]:
    return (answers.c.seat_id == seat_id) & (answers.c.question_id == question_id)


def _by_seat(tx: Transaction, which: sa.ColumnElement[bool]) -> dict[str, dict[str, Answer]]:
    found: dict[str, dict[str, Answer]] = {}
    for row in tx.execute(answers.select().join(seats).where(which)):
        found.setdefault(row.seat_id, {})[row.question_id] = Answer.model_validate(row.answer)
    return found
