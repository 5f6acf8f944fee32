"""An MCP server's form, as questions, and their answers as its values."""

from contextlib import suppress

from greenroom.core.approvals import AgentQuestion, Choice
from greenroom.core.wire import Json, Text, Wire


class Named(Wire):
    const: Text
    title: Text = ""


class FormField(Wire):
    type: str = "string"
    title: Text | None = None
    description: Text | None = None
    enum: list[Text] = []
    one_of: list[Named] = []
    any_of: list[Named] = []
    items: "FormField | None" = None

    def values(self) -> dict[str, str | bool]:
        """Its choices, by their labels."""
        if self.type == "boolean":
            return {"Yes": True, "No": False}
        named = [*self.one_of, *self.any_of, *(Named(const=value) for value in self.enum)]
        return self.items.values() if self.items else {n.title or n.const: n.const for n in named}

    def value(self, answers: list[str]) -> object:
        chosen = [self.values().get(answer, answer) for answer in answers]
        with suppress(ValueError):
            if self.type in ("integer", "number"):
                return float(answers[0]) if "." in answers[0] else int(answers[0])
        return chosen if self.type == "array" else chosen[0]


class Form(Wire):
    properties: dict[str, FormField] = {}

    def questions(self) -> list[AgentQuestion]:
        return [
            AgentQuestion(
                text=field.description or field.title or name,
                choices=[Choice(label=label) for label in field.values()],
                several=field.type == "array",
            )
            for name, field in self.properties.items()
        ]

    def filled(self, answers: list[list[str]]) -> Json:
        pairs = zip(self.properties.items(), answers, strict=False)
        return {name: field.value(answer) for (name, field), answer in pairs if answer}
