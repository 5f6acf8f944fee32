"""Modelling an app's data, and changing a model that has rows."""

from greenroom.cli.evaluation.task import Outcome, Task, labelled
from greenroom.core.wire import Json

BOOKS: Json = {
    "title": "Reading list",
    "entities": [
        {
            "id": "books",
            "name": "books",
            "fields": [
                {"id": "title", "name": "title", "type": "text", "required": True},
                {"id": "author", "name": "author", "type": "text"},
            ],
        }
    ],
}
SHELF = {"books": [{"title": "Frankenstein", "author": "Mary Shelley"}]}


def _fields(outcome: Outcome, pattern: str, *types: str) -> list[Json]:
    fields = (field for entity in outcome.document["entities"] for field in entity["fields"])
    return labelled(fields, pattern, *types)


def _voting(outcome: Outcome) -> bool:
    entities = (each for each in outcome.document["entities"] if each["once"])
    return any(labelled(each["fields"], "", "ref") for each in entities)


TASKS = (
    Task(
        name="app.votes",
        words="Make an app: a shared reading list with votes",
        command="/app a shared reading list with votes",
        checks={
            "a title": lambda o: _fields(o, "title|name", "text"),
            "one vote each, on a row": _voting,
        },
    ),
    Task(
        name="app.types",
        words="Make an app: chores, each with a due date and a tick for when it is done",
        command="/app chores, each with a due date and a tick for when it is done",
        checks={
            "a date": lambda o: _fields(o, "", "date", "datetime"),
            "a tick": lambda o: _fields(o, "", "boolean"),
        },
    ),
    Task(
        name="app.relation",
        words="Make an app: recipes, and comments on each recipe",
        command="/app recipes, and comments on each recipe",
        checks={"a reference": lambda o: _fields(o, "", "ref")},
    ),
    Task(
        name="app.add",
        words="add the number of pages to books",
        command="/edit add the number of pages to books",
        checks={
            "a number of pages": lambda o: _fields(o, "page", "integer", "number"),
            "the book as it was": lambda o: SHELF["books"][0].items() <= o.rows["books"][0].items(),
        },
        start=BOOKS,
        rows=SHELF,
    ),
)
