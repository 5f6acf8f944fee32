"""A class in session: its pace, the presenter's place, raised hands and the floor."""

from greenroom.access.permissions import Right, may
from greenroom.classroom import classes, enrolment, seats
from greenroom.core.classes import Classmate, ClassState, Lead, Pacing, Place
from greenroom.core.errors import Conflict, Forbidden
from greenroom.core.events import ClassChanged
from greenroom.core.records import Name, Person
from greenroom.core.wire import Wire
from greenroom.store.database import Transaction
from greenroom.store.tables import teaching as tables


class ClassChanges(Wire):
    name: Name | None = None
    pacing: Pacing | None = None


class Move(Lead):
    page: Name | None = None
    """A token that the presenting page makes up. With it, no other page's class is moved."""
    take_over: bool = False
    """Move it all the same, as a move without `page` does."""


def muted() -> Forbidden:
    hint = "Raise your hand, and wait for the teacher to give you the floor."
    return Forbidden("muted", "The class is muted.", hint)


def change(tx: Transaction, person: Person, class_id: str, changes: ClassChanges) -> ClassState:
    """Learners who are set free carry on from where the presenter was."""
    group = classes.reach(tx, person, class_id, Right.STEER)
    values = changes.model_dump(by_alias=False, exclude_none=True)
    if (group.pacing, changes.pacing) == ("follow", "own"):
        values |= {"hands": [], "floor": [], **_unattended(group)}
        if group.lead:
            place = Place(**dict(group.lead)).json_value()
            seats.update(tx, tables.seats.c.class_id == class_id, place=place)
    classes.announce_results(tx, group)
    return classes.change(tx, group, **values)


def present(tx: Transaction, person: Person, class_id: str, move: Move) -> ClassState:
    """Whoever takes the class over is its presenter, and leaves the lesson's other classes."""
    group = _following(classes.reach(tx, person, class_id, Right.STEER))
    if move.page and not move.take_over and not _may_move(group, person, move.page):
        hint = "Take the class over to present from here."
        raise Conflict("not_presenting", "This page is not presenting to the class.", hint)
    lead = Lead(**dict(move))
    if group.presenter_id != person.id:
        for other in classes.select(tx, tables.classes.c.artifact_id == group.artifact_id):
            step_down(tx, person, other.id)
    if not group.lead or group.lead.scene_id != lead.scene_id:
        classes.announce_results(tx, group)
    return classes.change(
        tx, group, lead=lead, presenter_id=person.id, presenter_page=move.page, page_closed=False
    )


def close_page(tx: Transaction, person: Person, class_id: str, page: str) -> ClassState:
    """If that page was presenting, the class waits for its presenter to open another."""
    group = classes.reach(tx, person, class_id, Right.STEER)
    if (group.presenter_id, group.presenter_page) != (person.id, page):
        return group
    return classes.change(tx, group, lead=_halted(group.lead), page_closed=True)


def step_down(tx: Transaction, person: Person, class_id: str) -> ClassState:
    """The class waits where it is, unless someone else has taken it over."""
    group = classes.reach(tx, person, class_id, Right.STEER)
    if group.presenter_id != person.id:
        return group
    return classes.change(tx, group, **_unattended(group))


def raise_hand(tx: Transaction, person: Person, class_id: str, up: bool) -> ClassState:
    """Lowering it also gives up the floor."""
    group = classes.reach(tx, person, class_id, Right.TALK)
    seat = seats.enrolled(tx, group.artifact_id, person.id)
    if seat is None or seat.class_id != class_id:
        raise Forbidden("not_enrolled", "You are not in this class.", "Open its link first.")
    if not up:
        return classes.silence(tx, group, person.id)
    learner = Classmate(id=person.id, name=seat.name)
    if learner in [*_following(group).hands, *group.floor]:
        return group
    return classes.change(tx, group, hands=[*group.hands, learner])


def give_floor(
    tx: Transaction, person: Person, class_id: str, learner_id: str, given: bool
) -> ClassState:
    """Either way, their hand goes down."""
    group = classes.reach(tx, person, class_id, Right.STEER)
    learner = Classmate(id=learner_id, name=seats.of_class(tx, group, learner_id).name)
    if not given:
        return classes.silence(tx, group, learner_id)
    hands = [each for each in _following(group).hands if each != learner]
    floor = [*(each for each in group.floor if each != learner), learner]
    return classes.change(tx, group, hands=hands, floor=floor)


def guard(tx: Transaction, sender: Person, room_id: str) -> None:
    """A learner speaks to the room only when they have the floor."""
    attended = [] if may(sender, Right.STEER) else enrolment.of_room(tx, sender, room_id)
    if not attended or any(each.id == sender.id for group in attended for each in group.floor):
        return
    if any(group.pacing == "follow" for group in attended):
        raise muted()
    hint = "Ask in the lesson, where only you see the answer."
    raise Forbidden("private_class", "Your class goes at its own pace.", hint)


def greeting(tx: Transaction, person: Person, room_id: str) -> list[ClassChanged]:
    """What a stream begins with, since `class` events are not replayed."""
    return [ClassChanged(**dict(group)) for group in enrolment.of_room(tx, person, room_id)]


def _following(group: ClassState) -> ClassState:
    if group.pacing != "follow":
        hint = "Have it follow the presenter first."
        raise Conflict("own_pace", "This class goes at its own pace.", hint)
    return group


def _may_move(group: ClassState, person: Person, page: str) -> bool:
    if group.presenter_id != person.id:
        return False
    # A page's last move may arrive after the news that it has closed.
    return page != group.presenter_page if group.page_closed else page == group.presenter_page


def _halted(lead: Lead | None) -> Lead | None:
    if lead is None:
        return None
    talk = lead.talk and lead.talk.model_copy(update={"state": "dismissed"})
    return lead.model_copy(update={"playing": False, "talk": talk})


def _unattended(group: ClassState) -> dict[str, object]:
    nobody = {"presenter_id": None, "presenter_page": None, "page_closed": False}
    return {**nobody, "lead": _halted(group.lead)}
