"""Generated pictures and video for a scene's slide."""

from greenroom.studio.supplies import Supplies
from greenroom.studio.vertical import Brief, Change
from greenroom.verticals.lesson.document import Lesson


async def illustrate(
    lesson: Lesson, scene_id: str, brief: Brief, supplies: Supplies
) -> Change[Lesson] | None:
    """Make what the scene's `media` orders."""
    return None
