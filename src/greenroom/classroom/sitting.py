"""A person at work on a lesson: the seat that is theirs now, and its class."""

from dataclasses import dataclass

from greenroom.access.permissions import Right, may
from greenroom.classroom import classes, lessons, seats
from greenroom.classroom.seats import Seat
from greenroom.core.classes import ClassState
from greenroom.core.records import Person
from greenroom.store import rooms
from greenroom.store.database import Transaction
from greenroom.studio import artifacts


@dataclass(frozen=True)
class Sitting:
    room_id: str
    person: Person
    """In their role in the room."""
    seat: Seat
    group: ClassState | None


def sit(tx: Transaction, person: Person, artifact_id: str, right: Right) -> Sitting:
    """Locks the room, which must be open for anything but reading."""
    artifact, inside = artifacts.reach(tx, person, artifact_id, right)
    lessons.require_lesson(artifact)
    room = rooms.get(tx, artifact.room_id, lock=True)
    if right is not Right.READ:
        room.check_open()
    # A learner who has since been made a member sees the keys, so counts in no class.
    seat = None if may(inside, Right.BUILD) else seats.enrolled(tx, artifact_id, person.id)
    seat = seat or seats.take(tx, artifact_id, None, person)
    return Sitting(room.id, inside, seat, classes.get(tx, seat.class_id) if seat.class_id else None)
