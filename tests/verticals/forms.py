"""A form and an app to start from, and a model whose replies are only schema-valid."""

import random

from greenroom.models.llm import Profile
from greenroom.verticals.app.vertical import Apps
from greenroom.verticals.form.vertical import Forms

FORMS, APPS = Forms(), Apps()


def options(*labels):
    return [{"id": label.lower(), "label": label} for label in labels]


DINNER = {
    "title": "Friday's dinner",
    "fields": [
        {"id": "name", "type": "text", "label": "Name", "required": True},
        {"id": "email", "type": "email", "label": "Email"},
        {"id": "phone", "type": "phone", "label": "What is your phone number?"},
        {"id": "meal", "type": "choice", "label": "Meal", "options": options("Fish", "Tofu")},
        {"id": "drives", "type": "boolean", "label": "Are you driving?"},
        {
            "id": "time",
            "type": "text",
            "label": "Time to arrive",
            "showIf": {"field": "drives", "value": True},
        },
    ],
}
BOOKS = {
    "title": "Reading list",
    "entities": [
        {
            "id": "books",
            "name": "Books",
            "fields": [{"id": "title", "name": "Title", "type": "text"}],
        },
        {
            "id": "votes",
            "name": "Votes",
            "once": True,
            "fields": [{"id": "book", "name": "Book", "type": "ref", "to": "books"}],
        },
    ],
}
AWKWARD = (
    *("", " ", "id", "Name", "name", "Meal", "Fish", "Books", "keep", "< 3", "yes", "answers"),
    *("\0", "**", "1. a", "x" * 6000, "王 🎉" * 99, "Are you driving?", "If yes, which?", "{x}"),
)


class Erratic:
    def __init__(self, seed, *, small):
        self.profile = Profile(name="erratic", tools=False, small=small)
        self.random = random.Random(seed)

    async def fill(self, schema, prompt, *, max_tokens=None, progress=None):
        shape = schema.model_json_schema()
        return schema.model_validate(self._value(shape, shape.get("$defs")))

    def _value(self, shape, known):
        if "$ref" in shape:
            shape = known[shape["$ref"].split("/")[-1]]
        if "enum" in shape or "const" in shape:
            return self.random.choice(shape.get("enum") or [shape["const"]])
        if shape["type"] == "object":
            return {key: self._value(each, known) for key, each in shape["properties"].items()}
        if shape["type"] == "array":
            least = shape.get("minItems", 0)
            count = self.random.randint(least, min(shape["maxItems"], least + 4))
            return [self._value(shape["items"], known) for _ in range(count)]
        return self.random.choice([True, False] if shape["type"] == "boolean" else AWKWARD)
