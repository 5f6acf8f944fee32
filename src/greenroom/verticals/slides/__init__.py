"""Slide decks."""

from collections.abc import Sequence
from typing import Literal

from greenroom.core.records import Language
from greenroom.models.llm import Llm
from greenroom.studio.vertical import (
    Brief,
    Change,
    Diagnostic,
    Exported,
    Manifest,
    Part,
    SchemaChange,
    Vertical,
)
from greenroom.verticals.canvas.checks import check_slide
from greenroom.verticals.canvas.content import read_title
from greenroom.verticals.canvas.markup import to_plain
from greenroom.verticals.canvas.placeholders import placeholder_content
from greenroom.verticals.canvas.slide import Slide
from greenroom.verticals.players import built_player
from greenroom.verticals.slides.deck import Deck
from greenroom.verticals.slides.operations import OPERATIONS
from greenroom.verticals.slides.outlining import outline, slides_asked
from greenroom.verticals.slides.restyling import revise_theme
from greenroom.verticals.slides.revising import revise_slide
from greenroom.verticals.slides.skill import SKILL
from greenroom.verticals.slides.writing import write_slide

_UNTITLED = {"en": "Untitled deck", "zh": "未命名幻灯片"}


def _pptx(deck: Deck) -> Exported:
    from greenroom.verticals.canvas.powerpoint import export_pptx

    return export_pptx(deck.settled().slides, deck.theme, title=deck.title, language=deck.language)


class Slides(Vertical[Deck]):
    document = Deck
    manifest = Manifest[Deck](
        name="slides",
        summary={"en": "Build a slide deck", "zh": "制作幻灯片"},
        schema_version=1,
        changelog=[SchemaChange(version=1, description="A theme, and slides in named layouts.")],
        operations=OPERATIONS,
        exports={"pptx": _pptx},
        skills=[SKILL],
    )

    def blank(self, language: Language) -> Deck:
        cover = Slide(id="s1", layout="title", content=placeholder_content("title", language))
        return Deck(title=_UNTITLED[language], language=language, slides=[cover]).settled()

    def title(self, document: Deck) -> str:
        first = read_title(document.slides[0]) if document.slides else ""
        return to_plain(document.title or first) or _UNTITLED.get(
            document.language, _UNTITLED["en"]
        )

    def parts(self, document: Deck) -> Sequence[Part]:
        return [
            Part(id=slide.id, title=to_plain(read_title(slide)), status=slide.status)
            for slide in document.slides
        ]

    def renderer(self) -> str:
        return built_player("slides")

    async def outline(self, brief: Brief, llm: Llm) -> Deck:
        return await outline(brief, llm, self.supplies.reading)

    async def write_part(
        self, document: Deck, part_id: str, brief: Brief, llm: Llm
    ) -> Change[Deck]:
        return await write_slide(document, part_id, brief, llm, self.supplies)

    def mark_part(self, document: Deck, part_id: str, status: Literal["pending", "failed"]) -> Deck:
        slide = document.find(part_id)
        if slide is None or slide.status == "ready":
            return document
        return document.with_slide(slide.model_copy(update={"status": status}))

    async def revise(
        self, document: Deck, part_id: str | None, instruction: str, llm: Llm
    ) -> Change[Deck]:
        if part_id is None:
            return await revise_theme(document, instruction, llm)
        return await revise_slide(document, part_id, instruction, llm)

    def parts_asked(self, brief: str) -> int | None:
        return slides_asked(brief)

    def settle(self, document: Deck) -> Deck:
        return document.settled()

    def check(self, document: Deck) -> Sequence[Diagnostic]:
        return [
            flaw
            for index, slide in enumerate(document.slides)
            for flaw in check_slide(slide, document.theme.fonts, f"/slides/{index}")
        ]
