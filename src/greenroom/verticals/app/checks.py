"""Flaws in a valid app."""

from collections.abc import Iterator

from greenroom.studio.data.model import AUDIENCES, Entity
from greenroom.studio.vertical import Diagnostic
from greenroom.verticals.app.document import Blueprint


def check_app(app: Blueprint) -> Iterator[Diagnostic]:
    if not app.entities:
        message, hint = "The app keeps nothing.", "Add an entity."
        yield Diagnostic(code="no_entities", message=message, hint=hint, path="/entities")
    entities = {each.id: each for each in app.entities}
    for index, entity in enumerate(app.entities):
        for code, message, hint in _flaws(entity, entities):
            yield Diagnostic(code=code, message=message, hint=hint, path=f"/entities/{index}")


def _flaws(entity: Entity, entities: dict[str, Entity]) -> Iterator[tuple[str, str, str]]:
    if not entity.fields:
        yield "no_fields", f"“{entity.name}” has no fields.", "Add one."
    for field in entity.fields:
        target = entities.get(field.to or "")
        if target is entity and field.required:
            message = f"“{field.name}” must point into its own table, so no first row can be added."
            yield "required_loop", message, "Make it optional."
        if target and target.access.read == AUDIENCES[0] != entity.access.create:
            message = f"Those who add to “{entity.name}” cannot see “{target.name}” to pick from."
            yield "unreadable_ref", message, f"Widen `access.read` of “{target.name}”."
