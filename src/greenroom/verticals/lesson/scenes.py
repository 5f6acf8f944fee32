"""The four types of scene."""

from typing import Annotated, Literal

from pydantic import Field

from greenroom.core import limits
from greenroom.core.actions import Action
from greenroom.core.errors import Problem
from greenroom.core.records import Citation
from greenroom.verticals.canvas.base import Id, Strict, short_id
from greenroom.verticals.canvas.elements import Words
from greenroom.verticals.canvas.slide import Slide
from greenroom.verticals.lesson.project import Project
from greenroom.verticals.lesson.quiz import Question
from greenroom.verticals.lesson.widgets.kinds import Widget, WidgetKind

SceneType = Literal["slide", "quiz", "interactive", "pbl"]


class Planned(Strict):
    """A scene's entry in the outline, and what it has whatever its type."""

    id: Id = Field(default_factory=short_id)
    title: Words = ""
    status: Literal["pending", "ready", "failed"] = "ready"
    """Only a ready scene plays. The others have no content yet."""
    description: Words = ""
    key_points: list[Words] = Field(default=[], max_length=limits.LIST_ITEMS.most)
    search_words: Words = ""
    """They find its passages in a source, and are in the source's language."""
    actions: list[Action] = Field(default=[], max_length=limits.SCENE_ACTIONS.most)
    """Its script, played in order on a clean whiteboard."""
    citations: list[Citation] = Field(default=[], max_length=limits.LIST_ITEMS.most)


class MediaOrder(Strict):
    kind: Literal["image", "video"]
    prompt: Words
    problem: Problem | None = None
    """Why the last attempt failed."""


class SlideScene(Planned):
    type: Literal["slide"] = "slide"
    slide: Slide = Field(default_factory=Slide)
    media: MediaOrder | None = None
    """A picture or a video that is still to be made for the slide."""


class QuizScene(Planned):
    type: Literal["quiz"] = "quiz"
    questions: list[Question] = Field(default=[], max_length=limits.QUIZ_QUESTIONS.most)


class InteractiveScene(Planned):
    type: Literal["interactive"] = "interactive"
    widget_kind: WidgetKind | None = None
    """What the outline asks for. A scene that has neither this nor a widget is built as a slide."""
    instructions: Words = ""
    """What the learner is to do."""
    widget: Widget | None = None


class ProjectScene(Planned):
    type: Literal["pbl"] = "pbl"
    project: Project = Field(default_factory=Project)


Scene = Annotated[
    SlideScene | QuizScene | InteractiveScene | ProjectScene, Field(discriminator="type")
]
