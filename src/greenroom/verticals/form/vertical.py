"""The `form` vertical."""

from collections.abc import Sequence
from typing import Literal

from greenroom.core.records import Language
from greenroom.core.wire import Json
from greenroom.models.llm import Llm
from greenroom.studio.vertical import Brief, Change, Manifest, Part, Vertical
from greenroom.verticals.form.document import Form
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
        return []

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
        """Provisional."""
        fields = [
            each.model_dump(mode="json", exclude={"help", "show_if"})
            | {"name": each.name or each.label, "type": each.type.replace("rating", "integer")}
            for each in document.fields
            if each.type != "section"
        ]
        answers = {"id": "answers", "name": "answers", "access": {"create": "anyone"}}
        return {"entities": [answers | {"fields": fields}]}
