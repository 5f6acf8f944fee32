"""An elicitation's form as questions, and their answers as the form's content."""

import math
from collections.abc import Sequence

from pydantic import Field

from greenroom.core.approvals import AgentQuestion, Choice
from greenroom.core.wire import Json, Wire

# Claude Code and Codex follow a choice with a field for the person's own words. Every question
# here takes those, so the two are asked as one.
_OWN_WORDS = ("_custom", "_note")


class _Option(Wire):
    const: str | int | float | bool
    title: str | None = None
    description: str | None = None


class _Choices(Wire):
    enum: list[str | int | float] | None = None
    one_of: list[_Option] | None = None
    any_of: list[_Option] | None = None


class _Field(_Choices):
    type: str = "string"
    title: str | None = None
    description: str | None = None
    items: _Choices | None = None

    @property
    def options(self) -> dict[str, _Option]:
        """By label."""
        if self.type == "boolean":
            return {"Yes": _Option(const=True), "No": _Option(const=False)}
        source = self.items or self
        listed = source.one_of or source.any_of or [_Option(const=v) for v in source.enum or ()]
        return {option.title or str(option.const): option for option in listed}

    def value(self, answer: str) -> object:
        if option := self.options.get(answer):
            return option.const
        if self.type == "boolean":
            return {"yes": True, "no": False}.get(answer.strip().lower())
        if self.type not in ("integer", "number"):
            return answer
        try:
            number = int(answer) if self.type == "integer" else float(answer)
            return number if math.isfinite(number) else None
        except (ValueError, OverflowError):
            return None


class _Schema(Wire):
    properties: dict[str, _Field] = {}


class Form(Wire):
    message: str = ""
    mode: str = "form"
    tool_call_id: str | None = None
    requested_schema: _Schema = Field(default_factory=_Schema)

    def questions(self) -> list[AgentQuestion]:
        fields = self._asked()
        return [
            AgentQuestion(
                text=self._wording(key, field, alone=len(fields) == 1),
                choices=[
                    Choice(label=label, description=option.description or "")
                    for label, option in field.options.items()
                ],
                several=field.type == "array",
            )
            for key, field in fields.items()
        ]

    def content(self, answers: Sequence[Sequence[str]]) -> Json:
        """An answer that does not fit its field is left out."""
        content: Json = {}
        for (key, field), given in zip(self._asked().items(), answers, strict=False):
            own = [answer for answer in given if answer not in field.options]
            if own and (companion := self._companion(key)):
                content[companion] = ", ".join(own)
                given = [answer for answer in given if answer in field.options]
            if values := [value for value in map(field.value, given) if value is not None]:
                content[key] = values if field.type == "array" else values[0]
        return content

    def _asked(self) -> dict[str, _Field]:
        fields = self.requested_schema.properties
        companions = set(map(self._companion, fields))
        return {key: field for key, field in fields.items() if key not in companions}

    def _companion(self, key: str) -> str | None:
        fields = self.requested_schema.properties
        named = (key + ending for ending in _OWN_WORDS if fields[key].options)
        return next((name for name in named if name in fields), None)

    def _wording(self, key: str, field: _Field, *, alone: bool) -> str:
        """Programs differ on whether the question is the title, the description or the message."""
        texts = [text for text in (field.title, field.description, alone and self.message) if text]
        asking = [text for text in texts if text.rstrip().endswith(("?", "？"))]
        return asking[0] if asking else " · ".join(texts) or key
