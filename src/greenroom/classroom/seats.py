"""A seat holds one person's work on a lesson: in one class, or outside any."""

import sqlalchemy as sa

from greenroom.core.classes import ClassState, Place
from greenroom.core.errors import NotFound
from greenroom.core.ids import derived_id, now_ms
from greenroom.core.records import Message, Person
from greenroom.core.wire import Wire
from greenroom.store.database import Transaction
from greenroom.store.tables.teaching import classes, seats
from greenroom.verticals.lesson.mentoring import ProjectWork

ENROLLED = seats.c.invitation_id.is_not(None)


class Seat(Wire):
    id: str
    artifact_id: str
    person_id: str
    class_id: str | None = None
    name: str
    """As they joined. No two in a class have the same."""
    place: Place | None = None
    projects: dict[str, ProjectWork] = {}
    """By scene."""
    talk: list[Message] = []
    """Their private questions, and the replies."""


def select(tx: Transaction, *which: sa.ColumnElement[bool]) -> list[Seat]:
    query = seats.select().where(*which).order_by(seats.c.created_at, seats.c.id)
    return [Seat.model_validate(row) for row in tx.execute(query).mappings()]


def get(tx: Transaction, seat_id: str) -> Seat:
    for seat in select(tx, seats.c.id == seat_id):
        return seat
    raise NotFound("no_such_learner", "This class has no such learner.")


def id_of(artifact_id: str, class_id: str | None, person_id: str) -> str:
    return derived_id(artifact_id, class_id, person_id)


def of_class(tx: Transaction, group: ClassState, person_id: str) -> Seat:
    return get(tx, id_of(group.artifact_id, group.id, person_id))


def enrolled(tx: Transaction, artifact_id: str, person_id: str) -> Seat | None:
    """A person is in at most one class of a lesson at a time."""
    theirs = seats.c.artifact_id == artifact_id, seats.c.person_id == person_id
    return next(iter(select(tx, *theirs, ENROLLED)), None)


def attended_by(person_id: str) -> sa.ColumnElement[bool]:
    """Picks the classes that a person is in."""
    return classes.c.id.in_(
        sa.select(seats.c.class_id).where(seats.c.person_id == person_id, ENROLLED)
    )


def take(tx: Transaction, artifact_id: str, class_id: str | None, person: Person) -> Seat:
    """The person's seat, which is made if they have none."""
    seat_id = id_of(artifact_id, class_id, person.id)
    for seat in select(tx, seats.c.id == seat_id):
        return seat
    name = free_name(tx, class_id, person.name) if class_id else person.name
    seat = Seat(
        id=seat_id, artifact_id=artifact_id, person_id=person.id, class_id=class_id, name=name
    )
    tx.execute(seats.insert().values(**dict(seat), created_at=now_ms()))
    return seat


def free_name(tx: Transaction, class_id: str, name: str) -> str:
    """The second Sam of a class is `Sam (2)`."""
    names = tx.execute(sa.select(seats.c.name).where(seats.c.class_id == class_id)).scalars()
    taken, free, number = {each.casefold() for each in names}, name, 1
    while free.casefold() in taken:
        number += 1
        free = f"{name} ({number})"
    return free


def update(tx: Transaction, which: sa.ColumnElement[bool], **values: object) -> None:
    tx.execute(seats.update().where(which).values(values))


def save(tx: Transaction, seat: Seat, **changes: object) -> None:
    changed = seat.model_copy(update=changes).model_dump(mode="json", by_alias=False)
    update(tx, seats.c.id == seat.id, **{name: changed[name] for name in changes})


def delete(tx: Transaction, seat: Seat) -> None:
    tx.execute(seats.delete().where(seats.c.id == seat.id))
