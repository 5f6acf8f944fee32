"""What a class has done, for its teacher."""

from collections.abc import Mapping

from greenroom.access.permissions import Right
from greenroom.classroom import answers, classes, lessons, seats
from greenroom.classroom.answers import Answer
from greenroom.classroom.seats import Seat
from greenroom.core.classes import ClassState, Place
from greenroom.core.records import Person
from greenroom.core.wire import Wire
from greenroom.store.database import Transaction
from greenroom.store.tables import teaching as tables
from greenroom.studio.registry import Verticals
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.grading import Status
from greenroom.verticals.lesson.mentoring import ProjectWork
from greenroom.verticals.lesson.project import Project
from greenroom.verticals.lesson.quiz import Question


class AskedQuestion(Wire):
    id: str
    text: str
    points: int
    removed: bool
    """It is no longer in the lesson. Its answers are kept, and count towards no total."""


class SetProject(Wire):
    scene_id: str
    title: str
    issues: int


class AnswerResult(Wire):
    given: list[str]
    """The chosen options' texts as they stood, or the short answer."""
    status: Status
    score: float | None
    comment: str
    marked_by: str | None
    answered_at: int
    asked: str | None
    """The question's text then, if the question has been edited since this was marked."""


class ProjectResult(Wire):
    role: str | None
    passed: int
    """How many of its present issues."""


class LearnerResult(Wire):
    id: str
    """The person's."""
    name: str
    place: Place | None
    score: float
    answers: dict[str, AnswerResult]
    """By question."""
    projects: dict[str, ProjectResult]
    """By scene."""


class Results(Wire):
    class_name: str
    lesson_title: str
    language: str
    points: int
    """The most that a learner can score."""
    questions: list[AskedQuestion]
    projects: list[SetProject]
    learners: list[LearnerResult]


def of_class(tx: Transaction, verticals: Verticals, person: Person, class_id: str) -> Results:
    group = classes.reach(tx, person, class_id, Right.BUILD)
    lesson = lessons.load(tx, verticals, group.artifact_id)
    now, given = lessons.questions(lesson), answers.of_class(tx, class_id)
    then = {key: each.question for seat in given.values() for key, each in seat.items()}
    removed = {key: then[key] for key in sorted(then.keys() - now.keys())}
    learners = [
        _learner(group, lesson, seat, given.get(seat.id, {}))
        for seat in seats.select(tx, tables.seats.c.class_id == class_id)
    ]
    return Results(
        class_name=group.name,
        lesson_title=lesson.title,
        language=lesson.language,
        points=sum(question.points for question in now.values()),
        questions=[
            AskedQuestion(id=key, text=each.question, points=each.points, removed=key in removed)
            for key, each in (now | removed).items()
        ],
        projects=[
            SetProject(scene_id=scene.id, title=scene.title, issues=len(scene.project.issues))
            for scene in lesson.scenes
            if scene.type == "pbl"
        ],
        learners=sorted(learners, key=lambda learner: learner.name.casefold()),
    )


def project_work(
    tx: Transaction, person: Person, class_id: str, learner_id: str
) -> dict[str, ProjectWork]:
    group = classes.reach(tx, person, class_id, Right.BUILD)
    return seats.of_class(tx, group, learner_id).projects


def _learner(
    group: ClassState, lesson: Lesson, seat: Seat, given: Mapping[str, Answer]
) -> LearnerResult:
    now = lessons.questions(lesson)
    results = {key: _answer(each, now.get(key, each.question)) for key, each in given.items()}
    led = group.lead and Place(**dict(group.lead))
    return LearnerResult(
        id=seat.person_id,
        name=seat.name,
        place=led if group.pacing == "follow" else seat.place,
        score=round(sum(each.score or 0 for key, each in results.items() if key in now), 2),
        answers=results,
        projects={
            scene.id: _project(scene.project, seat.projects[scene.id])
            for scene in lesson.scenes
            if scene.type == "pbl" and scene.id in seat.projects
        },
    )


def _answer(answer: Answer, now: Question) -> AnswerResult:
    then = answer.question
    chosen = [option.text for option in then.options if option.id in answer.given]
    # Other points rescale a score, and another explanation changes none.
    edited = then.model_copy(update={"points": now.points, "explanation": now.explanation}) != now
    return AnswerResult(
        given=answer.given if then.type == "short_answer" else chosen,
        status=answer.grade.status,
        score=answer.grade.score(now.points),
        comment=answer.grade.comment,
        marked_by=answer.marked_by,
        answered_at=answer.answered_at,
        asked=then.question if edited else None,
    )


def _project(project: Project, work: ProjectWork) -> ProjectResult:
    return ProjectResult(
        role=next((role.name for role in project.roles if role.id == work.role_id), None),
        passed=sum(issue.id in work.passed for issue in project.issues),
    )
