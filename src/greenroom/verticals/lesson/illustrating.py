"""Generated pictures and video for a scene's slide."""

import asyncio

from greenroom.core import limits
from greenroom.core.actions import AnyAction, Laser, PlayVideo, Spotlight
from greenroom.core.errors import Problem, TooLarge, explain
from greenroom.core.phrase import clip
from greenroom.studio import pictures
from greenroom.studio.supplies import Supplies
from greenroom.studio.vertical import Brief, Change
from greenroom.verticals.canvas.inlaying import inlay
from greenroom.verticals.canvas.theme import Fonts
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.scenes import MediaOrder, SlideScene

ALT_CHARS = 200


async def illustrate(
    lesson: Lesson, scene_id: str, brief: Brief, supplies: Supplies
) -> Change[Lesson] | None:
    """Make what the scene's `media` orders. An order that fails stays, with its `problem`."""
    scene, media, keep = _playable(lesson, scene_id), supplies.media, supplies.keep
    if not (scene and (order := scene.media) and media and keep):
        return None
    outcome: str | Problem
    try:
        made = await (media.video if order.kind == "video" else media.picture)(order.prompt)
        outcome = await keep(*await asyncio.to_thread(pictures.prepare_made, made, order.kind))
    except Exception as error:
        outcome = explain(error)

    def change(newest: Lesson) -> Lesson:
        scene = _playable(newest, scene_id)
        if not (scene and scene.media and scene.media.prompt == order.prompt):
            return newest  # The order was withdrawn or replaced meanwhile.
        if isinstance(outcome, Problem):
            return newest.with_scene(_failed(scene, order, outcome))
        try:
            return newest.with_scene(_illustrated(scene, order, outcome, newest.theme.fonts))
        except TooLarge as error:
            return newest.with_scene(_failed(scene, order, error.problem))

    return change


def _playable(lesson: Lesson, scene_id: str) -> SlideScene | None:
    scene = lesson.find(scene_id)
    return scene if isinstance(scene, SlideScene) and scene.status == "ready" else None


def _failed(scene: SlideScene, order: MediaOrder, problem: Problem) -> SlideScene:
    return scene.model_copy(update={"media": order.model_copy(update={"problem": problem})})


def _illustrated(scene: SlideScene, order: MediaOrder, source: str, fonts: Fonts) -> SlideScene:
    inlaid = inlay(scene.slide, source, clip(order.prompt, ALT_CHARS), fonts)
    actions = [_following(action, inlaid.renamed) for action in scene.actions]
    if order.kind == "video":
        limits.SCENE_ACTIONS.check(len(actions) + 1)
        actions.insert(_screening_time(actions), PlayVideo(element_id=inlaid.element_id))
    return scene.model_copy(update={"slide": inlaid.slide, "actions": actions, "media": None})


def _following(action: AnyAction, renamed: dict[str, str]) -> AnyAction:
    if isinstance(action, Spotlight | Laser) and action.element_id in renamed:
        return action.model_copy(update={"element_id": renamed[action.element_id]})
    return action


def _screening_time(actions: list[AnyAction]) -> int:
    """As late as it can be: before the whiteboard covers the slide, or a discussion begins."""
    for index, action in enumerate(actions):
        if action.type == "discussion" or action.type.startswith("wb_"):
            return index
    return len(actions)
