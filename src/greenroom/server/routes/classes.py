"""Classes: opening them, teaching them and reading their results."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from greenroom.classroom import enrolment, marking, results, spreadsheet, teaching
from greenroom.classroom.enrolment import NewClass
from greenroom.classroom.marking import Mark, Regraded
from greenroom.classroom.results import Results
from greenroom.classroom.teaching import ClassChanges, Move
from greenroom.core.classes import ClassState
from greenroom.core.wire import Wire
from greenroom.server.context import Here, Me, Services
from greenroom.server.responses import download
from greenroom.server.routes.people import InvitationLink, link_to
from greenroom.verticals.lesson.mentoring import ProjectWork

router = APIRouter(prefix="/api", tags=["classes"])

LEARNER = "/classes/{class_id}/learners/{learner_id}"


class Hand(Wire):
    up: bool


class Floor(Wire):
    given: bool


@router.post("/artifacts/{artifact_id}/classes", status_code=201)
async def create_class(artifact_id: str, body: NewClass, me: Me, app: Services) -> ClassState:
    """It has a link from the start."""
    return await app.db.run(enrolment.create, me, artifact_id, body)


@router.get("/rooms/{room_id}/classes")
async def list_classes(room_id: str, me: Me, app: Services) -> list[ClassState]:
    """Oldest first. A guest gets only those that they are in."""
    return await app.db.run(enrolment.of_room, me, room_id)


@router.patch("/classes/{class_id}")
async def change_class(class_id: str, body: ClassChanges, me: Me, app: Services) -> ClassState:
    return await app.db.run(teaching.change, me, class_id, body)


@router.delete("/classes/{class_id}", status_code=204)
async def delete_class(class_id: str, me: Me, app: Services) -> None:
    """With its link and its results."""
    await app.db.run(enrolment.delete, me, class_id)


@router.get("/classes/{class_id}/link")
async def get_class_link(class_id: str, me: Me, here: Here) -> InvitationLink | None:
    """Null once it has been revoked, as any invitation can be."""
    invitation = await here.app.db.run(enrolment.link, me, class_id)
    return link_to(here, invitation) if invitation else None


@router.post("/classes/{class_id}/link", status_code=201)
async def renew_class_link(class_id: str, me: Me, here: Here) -> InvitationLink:
    """Revoke the old link, if there is one, and make another. Results are kept."""
    return link_to(here, await here.app.db.run(enrolment.renew_link, me, class_id))


@router.put("/classes/{class_id}/lead")
async def lead_class(class_id: str, body: Move, me: Me, app: Services) -> ClassState:
    """Present to a class that follows. It gets your place as a `class` event."""
    return await app.db.run(teaching.present, me, class_id, body)


@router.delete("/classes/{class_id}/lead")
async def stop_leading(
    class_id: str,
    me: Me,
    app: Services,
    page: Annotated[str | None, Query(description="Only this page has closed.")] = None,
) -> ClassState:
    """The class pauses. With `page` you stay its presenter; without, you step down."""
    if page is not None:
        return await app.db.run(teaching.close_page, me, class_id, page)
    return await app.db.run(teaching.step_down, me, class_id)


@router.put("/classes/{class_id}/hand")
async def raise_hand(class_id: str, body: Hand, me: Me, app: Services) -> ClassState:
    return await app.db.run(teaching.raise_hand, me, class_id, body.up)


@router.put(f"{LEARNER}/floor")
async def give_floor(
    class_id: str, learner_id: str, body: Floor, me: Me, app: Services
) -> ClassState:
    """Let a learner speak, or mute them again. Either lowers their hand."""
    return await app.db.run(teaching.give_floor, me, class_id, learner_id, body.given)


@router.get("/classes/{class_id}/results")
async def get_results(class_id: str, me: Me, app: Services) -> Results:
    """Read them again after each `results` event."""
    return await app.db.run(results.of_class, app.studio.verticals, me, class_id)


@router.get("/classes/{class_id}/results.csv", response_class=Response)
async def export_results(class_id: str, me: Me, app: Services) -> Response:
    found = await get_results(class_id, me, app)
    title = f"{found.class_name} - {found.lesson_title}"
    return download(spreadsheet.as_csv(found), "text/csv", title, "csv")


@router.get(f"{LEARNER}/projects")
async def get_project_work(
    class_id: str, learner_id: str, me: Me, app: Services
) -> dict[str, ProjectWork]:
    """By scene."""
    return await app.db.run(results.project_work, me, class_id, learner_id)


@router.delete(LEARNER, status_code=204)
async def remove_learner(class_id: str, learner_id: str, me: Me, app: Services) -> None:
    """Put a learner out, and delete their results."""
    await app.db.run(enrolment.remove, me, class_id, learner_id)


@router.put(f"{LEARNER}/answers/{{question_id}}", status_code=204)
async def set_mark(
    class_id: str, learner_id: str, question_id: str, body: Mark, me: Me, app: Services
) -> None:
    await app.db.run(app.classroom.marking.set_mark, me, class_id, learner_id, question_id, body)


@router.delete(f"{LEARNER}/answers/{{question_id}}", status_code=204)
async def clear_answer(
    class_id: str, learner_id: str, question_id: str, me: Me, app: Services
) -> None:
    """The learner may then answer again."""
    await app.db.run(marking.clear, me, class_id, learner_id, question_id)


@router.post("/classes/{class_id}/questions/{question_id}/regrade")
async def regrade(
    class_id: str,
    question_id: str,
    me: Me,
    app: Services,
    learner: Annotated[str | None, Query(description="Only this learner's answer.")] = None,
) -> Regraded:
    """Against the question as it is now. Without `learner`, a teacher's own marks stay."""
    return await app.classroom.marking.regrade(me, class_id, question_id, learner)
