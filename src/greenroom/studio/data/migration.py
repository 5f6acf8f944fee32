"""Bringing an artifact's tables to a new data model, with no value lost."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import sqlalchemy as sa
from pydantic import ValidationError

from greenroom.core.errors import first_complaint
from greenroom.core.wire import Json
from greenroom.store import rooms
from greenroom.store.database import Transaction
from greenroom.store.tables import artifacts
from greenroom.studio.data import catalog
from greenroom.studio.data.catalog import SQL_TYPES, Catalog, Column, StoredEntity
from greenroom.studio.data.converting import convert
from greenroom.studio.data.model import DataModel
from greenroom.studio.data.planning import Alteration, Plan
from greenroom.studio.documents import Rejected
from greenroom.studio.vertical import Diagnostic

BATCH_ROWS = 2_000
ROWS_NAMED = 10


def plan(tx: Transaction, room_id: str, artifact_id: str, schema: Json, *, by_hand: bool) -> Plan:
    try:
        model = DataModel.model_validate(schema)
    except ValidationError as error:
        message = f"Its data model is not valid: {first_complaint(error.errors())}"
        raise Rejected(Diagnostic(code="invalid_data_model", message=message)) from None
    state = tx.scalar(sa.select(artifacts.c.publication).where(artifacts.c.id == artifact_id))
    return Plan(
        model=model,
        artifact_id=artifact_id,
        before=catalog.load(tx, artifact_id),
        language=rooms.get(tx, room_id).language,
        by_hand=by_hand,
        draft=state in (None, "draft"),
    )


def check(tx: Transaction, planned: Plan) -> None:
    """Raises `Rejected` if the rows that there are forbid a plan."""
    found = []
    for change in planned.alterations:
        name, kind = change.new.spec.name, change.new.spec.type
        if change.copies and (rows := _named(_unconvertible(tx, change))):
            message = f"“{name}” cannot become {kind} without changing its value in {rows}."
            hint = "Correct those rows first, or add a new field and archive this one."
            found.append(Diagnostic(code="lossy_change", message=message, hint=hint))
        if change.becomes_unique and (rows := _named(_repeated(tx, change))):
            message = f"“{name}” cannot be unique: values are repeated in {rows}."
            hint = "Correct or delete those rows first."
            found.append(Diagnostic(code="duplicate_values", message=message, hint=hint))
    if found:
        raise Rejected(*found)


def apply(tx: Transaction, planned: Plan) -> None:
    """For a plan that passed `check`."""
    if planned.after == planned.before:
        return
    had = {each.table_name: each.columns for each in planned.before.entities}
    for entity in planned.after.entities:
        if entity.table_name not in had:  # References follow, once every table is there.
            had[entity.table_name] = [column for column in entity.columns if not column.to]
            tx.execute(sa.schema.CreateTable(entity.table_of(had[entity.table_name])))
    for entity in planned.after.live_entities:
        names = {column.name for column in had[entity.table_name]}
        for column in (column for column in entity.columns if column.name not in names):
            _add_column(tx, planned.after, entity, column)
    for change in (change for change in planned.alterations if change.copies):
        _copy(tx, planned.after.by_id(change.entity.spec.id), change)
    for entity in planned.after.live_entities:
        _index(tx, entity)
    catalog.save(tx, planned.artifact_id, planned.after)


def drop(tx: Transaction, artifact_id: str) -> None:
    """With the artifact itself."""
    sqlite = tx.dialect.name == "sqlite"
    for entity in catalog.load(tx, artifact_id).entities:
        if sqlite:
            tx.execute(sa.text("PRAGMA defer_foreign_keys=ON"))  # Until this transaction ends.
        tx.execute(sa.text(f"DROP TABLE {entity.table_name}{'' if sqlite else ' CASCADE'}"))


def _add_column(tx: Transaction, whole: Catalog, entity: StoredEntity, column: Column) -> None:
    kind = SQL_TYPES[column.type].compile(tx.dialect)
    target = f" REFERENCES {whole.by_id(column.to).table_name} (id)" if column.to else ""
    tx.execute(sa.text(f"ALTER TABLE {entity.table_name} ADD COLUMN {column.name} {kind}{target}"))


def _index(tx: Transaction, entity: StoredEntity) -> None:
    """For looking up what the API enforces. PostgreSQL's default kind refuses a long text."""
    table, kind = entity.table_name, "" if tx.dialect.name == "sqlite" else "USING hash"
    for field in entity.live_fields:
        if field.spec.unique or field.spec.to:
            name, using = field.column.name, "" if field.spec.to else kind
            index = f"ix_{table}_{name} ON {table} {using} ({name})"
            tx.execute(sa.text(f"CREATE INDEX IF NOT EXISTS {index}"))


def _copy(tx: Transaction, entity: StoredEntity, change: Alteration) -> None:
    """Each row's newest value that converts: a late answer may wait in a former column."""
    new, name, table = change.new.spec, change.new.column.name, entity.table
    update = table.update().where(table.c.id == sa.bindparam("row"))
    for column in reversed(change.new.former):
        old = change.old.held_in(column)
        for batch in _batches(tx, table, column, table.c[name].is_(None)):
            converted = []
            for row, value in batch:
                with suppress(ValueError):
                    converted.append({"row": row, name: convert(value, old, new)})
            if converted:
                tx.execute(update, converted)


def _unconvertible(tx: Transaction, change: Alteration) -> Iterator[int]:
    old = change.old.held_in(change.old.column)
    for batch in _batches(tx, change.entity.table, change.old.column):
        for row, value in batch:
            try:
                convert(value, old, change.new.spec)
            except ValueError:
                yield row


def _repeated(tx: Transaction, change: Alteration) -> Iterator[int]:
    table = change.entity.table
    value: sa.ColumnElement[Any] = table.c[change.old.column.name]
    if change.old.spec.type == "multichoice":  # PostgreSQL cannot compare JSON.
        value = sa.cast(value, sa.Text)
    repeats = sa.select(value).group_by(value).having(sa.func.count() > 1).correlate(None)
    query = sa.select(table.c.id).where(value.in_(repeats)).order_by(table.c.id)
    yield from tx.execute(query.limit(ROWS_NAMED + 1)).scalars().all()


def _batches(
    tx: Transaction, table: sa.Table, column: Column, *only: sa.ColumnElement[bool]
) -> Iterator[list[tuple[int, Any]]]:
    """The id and the value of each row that has one."""
    held, last = table.c[column.name], 0
    query = sa.select(table.c.id, held).where(held.is_not(None), *only).order_by(table.c.id)
    while batch := tx.execute(query.where(table.c.id > last).limit(BATCH_ROWS)).all():
        yield [(row, value) for row, value in batch]
        last = batch[-1].id


def _named(rows: Iterator[int]) -> str:
    ids = list(islice(rows, ROWS_NAMED + 1))
    listed = ", ".join(map(str, ids[:ROWS_NAMED])) + " and more" * (len(ids) > ROWS_NAMED)
    return listed and f"{'row' if len(ids) == 1 else 'rows'} {listed}"
