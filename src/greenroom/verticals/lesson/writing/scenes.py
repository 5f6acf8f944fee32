"""The second round of generation: one call for each scene."""

from greenroom.studio.vertical import Change
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.writing.commission import Commission, Finish
from greenroom.verticals.lesson.writing.interactives import write_interactive
from greenroom.verticals.lesson.writing.projects import write_project
from greenroom.verticals.lesson.writing.quizzes import write_quiz
from greenroom.verticals.lesson.writing.slides import write_slide


async def compose(commission: Commission) -> Finish:
    """An interactive scene that names no widget is written as a slide."""
    scene = commission.scene
    if scene.type == "quiz":
        return await write_quiz(commission)
    if scene.type == "pbl":
        return await write_project(commission)
    if scene.type == "interactive" and (
        kind := scene.widget_kind or (scene.widget.kind if scene.widget else None)
    ):
        return await write_interactive(commission, kind)
    return await write_slide(commission)


async def write_scene(commission: Commission) -> Change[Lesson]:
    finish, planned = await compose(commission), commission.scene

    def change(newest: Lesson) -> Lesson:
        scene = newest.find(planned.id)
        # Someone may have deleted it meanwhile, written it themselves, or asked for another type.
        if scene is None or scene.status == "ready" or scene.type != planned.type:
            return newest
        return newest.with_scene(finish(scene, newest))

    return change
