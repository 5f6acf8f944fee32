"""A class as it is stored. Each change is announced to its room once it has committed."""

from functools import partial

import sqlalchemy as sa

from greenroom.access.permissions import Right, enter
from greenroom.core.classes import ClassState
from greenroom.core.errors import NotFound
from greenroom.core.events import ClassChanged, ResultsChanged
from greenroom.core.records import Person
from greenroom.store import rooms
from greenroom.store.database import Transaction
from greenroom.store.tables.teaching import classes


def no_such_class() -> NotFound:
    return NotFound("no_such_class", "This class does not exist, or is not in your rooms.")


def select(tx: Transaction, *which: sa.ColumnElement[bool]) -> list[ClassState]:
    """Oldest first."""
    query = sa.select(classes.c.state).where(*which).order_by(classes.c.id)
    return [ClassState.model_validate(state) for state in tx.execute(query).scalars()]


def get(tx: Transaction, class_id: str) -> ClassState:
    for group in select(tx, classes.c.id == class_id):
        return group
    raise no_such_class()


def reach(tx: Transaction, person: Person, class_id: str, right: Right) -> ClassState:
    """A class that the person has this right over. Its room is locked."""
    room_id = get(tx, class_id).room_id
    try:
        enter(tx, person, room_id, right)
    except NotFound:
        raise no_such_class() from None
    rooms.get(tx, room_id, lock=True)
    return get(tx, class_id)


def add(tx: Transaction, group: ClassState) -> None:
    row = {"id": group.id, "room_id": group.room_id, "artifact_id": group.artifact_id}
    tx.execute(classes.insert().values(**row, state=group.json_value()))


def change(tx: Transaction, group: ClassState, **changes: object) -> ClassState:
    group = group.model_copy(update=changes | {"version": group.version + 1})
    tx.execute(classes.update().where(classes.c.id == group.id).values(state=group.json_value()))
    tx.after_commit.append(partial(tx.feed.publish, group.room_id, ClassChanged(**dict(group))))
    return group


def delete(tx: Transaction, group: ClassState) -> None:
    change(tx, group, deleted=True)
    tx.execute(classes.delete().where(classes.c.id == group.id))


def silence(tx: Transaction, group: ClassState, person_id: str) -> ClassState:
    """Lower a learner's hand, and take the floor from them."""
    hands = [each for each in group.hands if each.id != person_id]
    floor = [each for each in group.floor if each.id != person_id]
    return change(tx, group, hands=hands, floor=floor)


def announce_results(tx: Transaction, group: ClassState | None) -> None:
    if group:
        event = ResultsChanged(class_id=group.id)
        tx.after_commit.append(partial(tx.feed.publish, group.room_id, event))
