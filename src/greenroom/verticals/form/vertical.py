"""The `form` vertical."""

from collections.abc import Collection, Sequence
from typing import Literal

from greenroom.core.records import Language
from greenroom.core.wire import Json
from greenroom.models.llm import Llm
from greenroom.studio.vertical import Brief, Change, Diagnostic, Manifest, Part, Vertical
from greenroom.verticals.form.asking import hidden
from greenroom.verticals.form.checks import check_form
from greenroom.verticals.form.document import ANSWERS, Form
from greenroom.verticals.form.tables import data_model
from greenroom.verticals.players import built_player


class Forms(Vertical[Form]):
    document = Form
    manifest = Manifest[Form](
        name="form",
        summary={"en": "Build a form", "zh": "制作表单"},
        schema_version=1,
        collects=True,
        opens=True,
    )

    def blank(self, language: Language) -> Form:
        return Form(language=language)

    def title(self, document: Form) -> str:
        return document.title

    def parts(self, document: Form) -> Sequence[Part]:
        return [Part(id=q.id, title=q.label, status="ready") for q in document.questions]

    def renderer(self) -> str:
        return built_player("form")

    async def outline(self, brief: Brief, llm: Llm) -> Form:
        raise NotImplementedError

    async def write_part(
        self, document: Form, part_id: str, brief: Brief, llm: Llm
    ) -> Change[Form]:
        raise NotImplementedError

    def mark_part(self, document: Form, part_id: str, status: Literal["pending", "failed"]) -> Form:
        return document

    async def revise(
        self, document: Form, part_id: str | None, instruction: str, llm: Llm
    ) -> Change[Form]:
        raise NotImplementedError

    def data_schema(self, document: Form) -> Json:
        return data_model(document).json_value()

    def hidden_fields(self, document: Form, entity_id: str, values: Json) -> Collection[str]:
        return hidden(document, values) if entity_id == ANSWERS else ()

    def check(self, document: Form) -> Sequence[Diagnostic]:
        return list(check_form(document))
