"""What becomes of a generated page that throws: it is repaired once, or replaced by a slide."""

from contextlib import suppress

from pydantic import BaseModel

from greenroom.core.errors import ModelFailed
from greenroom.models.llm import Llm, Prompt
from greenroom.studio.vertical import Change
from greenroom.verticals.lesson.as_slides import scene_as_slide
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.scenes import InteractiveScene
from greenroom.verticals.lesson.widgets import pages
from greenroom.verticals.lesson.widgets.kinds import PageWidget

_RULES = f"You repair a page of a lesson. It must be {pages.RULES}."
_REPLY_TOKENS = 16_000
_LONGEST_CHARS = 3 * _REPLY_TOKENS
"""A longer page could not be written out again in one reply."""


class RepairedPage(BaseModel):
    html: str


def page_of(document: object, scene_id: str) -> PageWidget | None:
    scene = document.find(scene_id) if isinstance(document, Lesson) else None
    widget = scene.widget if isinstance(scene, InteractiveScene) else None
    return widget if isinstance(widget, PageWidget) else None


async def repair_widget(lesson: Lesson, scene_id: str, error: str, llm: Llm) -> Change[Lesson]:
    broken = page_of(lesson, scene_id)
    mended = broken and await _mended(broken, error, llm)

    def change(newest: Lesson) -> Lesson:
        if broken is None or page_of(newest, scene_id) != broken:
            return newest
        scene = newest.scene(scene_id)
        if mended is None:
            return newest.with_scene(scene_as_slide(scene, newest))
        widget = PageWidget(html=mended, repaired=True)
        return newest.with_scene(scene.model_copy(update={"widget": widget}))

    return change


async def _mended(broken: PageWidget, error: str, llm: Llm) -> str | None:
    if broken.repaired or llm.profile.small or len(broken.html) > _LONGEST_CHARS:
        return None
    task = (
        f"This page:\n\n{broken.html}\n\nfailed in the browser with:\n\n{error}\n\n"
        "Write the whole page again without the fault. Keep its ids, its words and its language."
    )
    with suppress(ModelFailed):
        reply = await llm.fill(RepairedPage, Prompt(_RULES, [], task), max_tokens=_REPLY_TOKENS)
        page = pages.usable_page(reply.html)
        return page if page != broken.html else None
    return None
