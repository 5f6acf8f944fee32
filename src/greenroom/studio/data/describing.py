"""`describe`: the entities, fields, schemas, operators and actions that a caller may use."""

from greenroom.core.wire import Json
from greenroom.studio.data import filters, values
from greenroom.studio.data.catalog import StoredEntity, StoredField
from greenroom.studio.data.columns import STAMPS
from greenroom.studio.data.ledger import Ledger
from greenroom.studio.data.model import ACTIONS, DataField

SCHEMAS: dict[str, Json] = {
    "email": {"type": "string", "format": "email"},
    "url": {"type": "string", "format": "uri"},
    "date": {"type": "string", "format": "date"},
    "datetime": {"type": "string", "format": "date-time"},
    "integer": {"type": "integer"},
    "ref": {"type": "integer"},
    "number": {"type": "number"},
    "boolean": {"type": "boolean"},
    "multichoice": {"type": "array", "uniqueItems": True},
}
BOUNDS = {
    "string": ("minLength", "maxLength"),
    "array": ("minItems", "maxItems"),
    "integer": ("minimum", "maximum"),
    "number": ("minimum", "maximum"),
}


def describe(ledger: Ledger) -> Json:
    usable = [
        _entity(ledger, entity)
        for entity in ledger.catalog.live_entities
        if any(ledger.asker.extent(entity, action) for action in ACTIONS)
    ]
    return {
        "modelVersion": ledger.version,
        "state": ledger.state,
        "you": ledger.asker.id,
        "entities": usable,
    }


def _entity(ledger: Ledger, entity: StoredEntity) -> Json:
    fields = [each.spec for each in entity.live_fields]
    kinds = {each.name: each.type for each in fields} | {key: it[1] for key, it in STAMPS.items()}
    described = entity.spec.model_dump(include={"id", "name", "label", "once"}) | {
        "fields": [each.json_value() for each in fields],
        "schema": _schema(fields),
        "operators": {name: filters.operators_of(kind) for name, kind in kinds.items()},
        "actions": ledger.actions(entity),
    }
    if ledger.asker.rank == "editor":
        described["access"] = entity.access.json_value()
        described["archived"] = [each.spec.name for each in entity.fields if each.archived]
        removed = {each.spec.id: _archived_options(each) for each in entity.live_fields}
        described["archivedOptions"] = {key: options for key, options in removed.items() if options}
    return described


def _archived_options(field: StoredField) -> list[Json]:
    offered = {option.id for option in field.spec.options}
    return [{"id": key, "label": text} for key, text in field.labels.items() if key not in offered]


def _schema(fields: list[DataField]) -> Json:
    """The JSON Schema of `values`."""
    return {
        "type": "object",
        "properties": {each.name: _property(each) for each in fields},
        "required": [each.name for each in fields if each.required and each.default is None],
        "additionalProperties": False,
    }


def _property(field: DataField) -> Json:
    schema = SCHEMAS.get(field.type, {"type": "string"}) | {"title": field.label or field.name}
    if field.options:
        options = {"enum": [option.id for option in field.options]}
        schema |= {"items": options} if field.type == "multichoice" else options
    if field.default is not None:
        schema["default"] = field.default
    for keyword, limit in zip(BOUNDS.get(schema["type"], ()), (field.min, field.max), strict=False):
        if isinstance(bound := values.bound(field, limit), int | float):
            schema[keyword] = bound
    return schema
