"""Lessons, as the Studio knows them."""

from collections.abc import Sequence
from importlib import resources
from typing import Literal

from greenroom.core.records import Language
from greenroom.models.llm import Llm
from greenroom.studio.vertical import Brief, Change, Manifest, Part, Vertical
from greenroom.verticals.canvas.compose import settle_slide
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.exports import EXPORTS
from greenroom.verticals.lesson.illustrating import illustrate
from greenroom.verticals.lesson.operations import OPERATIONS


class Lessons(Vertical[Lesson]):
    document = Lesson
    manifest = Manifest[Lesson](
        name="lesson",
        summary={"en": "Build a narrated lesson", "zh": "制作一堂有讲解的课"},
        schema_version=1,
        operations=OPERATIONS,
        exports=EXPORTS,
    )

    def blank(self, language: Language) -> Lesson:
        return Lesson(language=language)

    def title(self, document: Lesson) -> str:
        return document.title

    def parts(self, document: Lesson) -> Sequence[Part]:
        return [Part(id=s.id, title=s.title, status=s.status) for s in document.scenes]

    def renderer(self) -> str:
        return (resources.files("greenroom") / "static/players/lesson.html").read_text("utf-8")

    def settle(self, document: Lesson) -> Lesson:
        for scene in document.scenes:
            if scene.type == "slide":
                slide = settle_slide(scene.slide, document.theme.fonts)
                document = document.with_scene(scene.model_copy(update={"slide": slide}))
        return document

    async def outline(self, brief: Brief, llm: Llm) -> Lesson:
        raise NotImplementedError

    async def write_part(
        self, document: Lesson, part_id: str, brief: Brief, llm: Llm
    ) -> Change[Lesson]:
        raise NotImplementedError

    async def embellish(
        self, document: Lesson, part_id: str, brief: Brief
    ) -> Change[Lesson] | None:
        return await illustrate(document, part_id, brief, self.supplies)

    def mark_part(
        self, document: Lesson, part_id: str, status: Literal["pending", "failed"]
    ) -> Lesson:
        scene = document.find(part_id)
        if scene is None or scene.status == "ready":
            return document
        return document.with_scene(scene.model_copy(update={"status": status}))

    async def revise(
        self, document: Lesson, part_id: str | None, instruction: str, llm: Llm
    ) -> Change[Lesson]:
        raise NotImplementedError
