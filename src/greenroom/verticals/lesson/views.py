"""A learner's copy of a lesson, from which no answer can be read."""

from typing import Any

from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.scenes import Scene

_KEYLESS = {"answer": [], "explanation": "", "rubric": ""}


def for_learners(lesson: Lesson) -> Lesson:
    scenes = [scene.model_copy(update=_hidden(scene)) for scene in lesson.scenes]
    return lesson.model_copy(update={"scenes": scenes, "findings": []})


def _hidden(scene: Scene) -> dict[str, Any]:
    match scene.type:
        case "slide":
            return {"media": None}
        case "interactive":
            return {}
        case "quiz":
            questions = [question.model_copy(update=_KEYLESS) for question in scene.questions]
            return _without_plan(scene) | {"questions": questions}
        case "pbl":
            issues = [issue.model_copy(update={"criteria": ""}) for issue in scene.project.issues]
            project = scene.project.model_copy(update={"issues": issues})
            return _without_plan(scene) | {"project": project}


def _without_plan(scene: Scene) -> dict[str, Any]:
    """What a test was planned and written from says what its answers are."""
    citations = [citation.model_copy(update={"quote": ""}) for citation in scene.citations]
    return {"description": "", "key_points": [], "search_words": "", "citations": citations}
