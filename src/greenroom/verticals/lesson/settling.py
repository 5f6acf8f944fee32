"""Completing what code owns in a lesson, after any edit."""

from collections.abc import Sequence
from copy import copy
from itertools import count
from typing import Any, TypeVar

from greenroom.core import limits
from greenroom.core.actions import AnyAction
from greenroom.core.phrase import clip
from greenroom.verticals.canvas.board import placed
from greenroom.verticals.canvas.compose import lay_out, settle_slide
from greenroom.verticals.canvas.content import read_title
from greenroom.verticals.canvas.slide import Content, Slide
from greenroom.verticals.canvas.theme import Fonts
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.keys import with_resolved_key
from greenroom.verticals.lesson.project import Issue, ProjectRole
from greenroom.verticals.lesson.quiz import Option, Question
from greenroom.verticals.lesson.scenes import Scene, SlideScene

Named = TypeVar("Named", bound=AnyAction | Question | Option | Issue | ProjectRole)


def settle(lesson: Lesson) -> Lesson:
    asked: set[str] = set()
    scenes = [_settled(scene, lesson.theme.fonts, asked) for scene in lesson.scenes]
    return lesson.model_copy(update={"scenes": scenes})


def _settled(scene: Scene, fonts: Fonts, asked: set[str]) -> Scene:
    update: dict[str, Any] = {"actions": _script(scene.actions)}
    if scene.type == "slide":
        slide = _slide(scene, fonts)
        update |= {
            "slide": slide,
            "title": scene.title or clip(read_title(slide), limits.NAME_CHARS.most),
        }
    elif scene.type == "quiz":
        update["questions"] = [_question(each) for each in _distinct(scene.questions, asked)]
    elif scene.type == "pbl":
        lists = {key: _distinct(getattr(scene.project, key), set()) for key in ("roles", "issues")}
        update["project"] = scene.project.model_copy(update=lists)
    return scene.model_copy(update=update)


def _script(actions: Sequence[AnyAction]) -> list[AnyAction]:
    discussions = [action for action in actions if action.type == "discussion"]
    others = [action for action in actions if action.type != "discussion"]
    script = placed(_distinct([*others, *discussions[-1:]], set()))
    limits.SCENE_ACTIONS.check(len(script))  # Placing may have added some.
    return script


def _slide(scene: SlideScene, fonts: Fonts) -> Slide:
    """One that is still to be written shows its title, and keeps the layout planned for it."""
    slide = settle_slide(scene.slide, fonts)
    if scene.status == "ready" or (slide.status == "ready" and slide.elements):
        return slide.model_copy(update={"status": "ready"})
    shown = lay_out(
        slide, "title" if slide.layout == "title" else "blank", Content(title=scene.title), fonts
    )
    return shown.model_copy(update={"layout": slide.layout, "status": scene.status})


def _question(question: Question) -> Question:
    options = _distinct(question.options, set())
    return with_resolved_key(question.model_copy(update={"options": options}))


def _distinct(things: Sequence[Named], taken: set[str]) -> list[Named]:
    """The first to have an id keeps it. Their ids are added to `taken`."""
    given, distinct = {thing.id for thing in things}, []
    for thing in things:
        if thing.id in taken:
            names = (f"{thing.id[:56]}-{number}" for number in count(len(taken) + 1))
            thing = copy(thing)
            thing.id = next(name for name in names if name not in taken and name not in given)
        taken.add(thing.id)
        distinct.append(thing)
    return distinct
