"""The `app` vertical."""

from collections.abc import Sequence
from typing import Literal

from greenroom.core.records import Language
from greenroom.core.wire import Json
from greenroom.models.llm import Llm
from greenroom.studio.vertical import Brief, Change, Manifest, Part, Vertical
from greenroom.verticals.app.document import Blueprint
from greenroom.verticals.players import built_player


class Apps(Vertical[Blueprint]):
    document = Blueprint
    manifest = Manifest[Blueprint](
        name="app",
        summary={"en": "Build a small app", "zh": "制作小应用"},
        schema_version=1,
        collects=True,
    )

    def blank(self, language: Language) -> Blueprint:
        return Blueprint(language=language)

    def title(self, document: Blueprint) -> str:
        return document.title

    def parts(self, document: Blueprint) -> Sequence[Part]:
        return []

    def renderer(self) -> str:
        return built_player("app")

    async def outline(self, brief: Brief, llm: Llm) -> Blueprint:
        raise NotImplementedError

    async def write_part(
        self, document: Blueprint, part_id: str, brief: Brief, llm: Llm
    ) -> Change[Blueprint]:
        raise NotImplementedError

    def mark_part(
        self, document: Blueprint, part_id: str, status: Literal["pending", "failed"]
    ) -> Blueprint:
        return document

    async def revise(
        self, document: Blueprint, part_id: str | None, instruction: str, llm: Llm
    ) -> Change[Blueprint]:
        raise NotImplementedError

    def data_schema(self, document: Blueprint) -> Json:
        return {"entities": document.json_value()["entities"]}
