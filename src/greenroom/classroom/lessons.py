"""The lesson that a class takes, read with its keys."""

from greenroom.core.errors import Invalid, NotFound
from greenroom.core.records import Artifact
from greenroom.store.database import Transaction
from greenroom.studio import artifacts
from greenroom.studio.registry import Verticals
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.project import Project
from greenroom.verticals.lesson.quiz import Question


def require_lesson(artifact: Artifact) -> None:
    if artifact.vertical != "lesson":
        raise Invalid("not_a_lesson", "This artifact is not a lesson.", "Make one with /lesson.")


def load(tx: Transaction, verticals: Verticals, artifact_id: str) -> Lesson:
    """Locks its room."""
    lesson: Lesson = artifacts.load(tx, verticals, artifact_id).document
    return lesson


def questions(lesson: Lesson) -> dict[str, Question]:
    """In order, by id."""
    quizzes = (scene for scene in lesson.scenes if scene.type == "quiz")
    return {question.id: question for quiz in quizzes for question in quiz.questions}


def question(lesson: Lesson, question_id: str) -> Question:
    if found := questions(lesson).get(question_id):
        return found
    hint = "It may have been deleted."
    raise NotFound("no_such_question", "This lesson has no such question.", hint)


def project(lesson: Lesson, scene_id: str) -> Project:
    scene = lesson.scene(scene_id)
    if scene.type != "pbl":
        raise Invalid("not_a_project", "This scene is not a project.")
    return scene.project
