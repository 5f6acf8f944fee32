"""`create`, `update` and `delete`. Each refuses before it writes, so several can share a commit."""

from datetime import UTC, datetime
from functools import lru_cache, partial
from typing import Any

import sqlalchemy as sa

from greenroom.core.errors import Forbidden
from greenroom.core.wire import Json
from greenroom.studio.data import announcing, faults, reading, rules
from greenroom.studio.data.catalog import StoredEntity
from greenroom.studio.data.editions import Edition, edition_at
from greenroom.studio.data.entries import Entry
from greenroom.studio.data.ledger import Ledger
from greenroom.studio.data.model import Action
from greenroom.studio.data.requests import DataRequest


def create(ledger: Ledger, edition: Edition, request: DataRequest) -> Json:
    entity = _entity(ledger, edition, request, "create")
    table = entity.table
    first, last_id = ledger.tx.execute(_outlook(table), {"key": request.key}).one()
    if first is not None:  # Before all else: it was accepted, though the form has closed since.
        return _reply(ledger, entity, _fetch(ledger, table, table.c.id == first) or {})
    ledger.require_open()
    rules.check_room(ledger, table, last_id or 0)
    entry = Entry(entity, edition, edition_at(ledger, None), request.values)
    row = dict.fromkeys(each.name for each in entity.columns) | entry.for_new_row()
    row |= _stamps(edition) | {"created_by": ledger.asker.id, "key": request.key}
    row["created_at"] = row["updated_at"]
    rules.check_references(ledger, entry, row)
    rules.check_once(ledger, entity, row)
    rules.check_unique(ledger, entry, row)
    row["id"] = ledger.tx.execute(_insert(table), row).scalar_one()
    _announce(ledger, rows=last_id or 0)
    return _reply(ledger, entity, row)


def update(ledger: Ledger, edition: Edition, request: DataRequest) -> Json:
    entity = _entity(ledger, edition, request, "update")
    row = _existing(ledger, entity, request.row_id, "update")
    entry = Entry(entity, edition, edition_at(ledger, None), request.values)
    if changes := entry.for_change(row):
        rules.check_references(ledger, entry, changes)
        if any(each.to and each.name in changes for each in entity.columns):
            rules.check_once(ledger, entity, row | changes)
        rules.check_unique(ledger, entry, changes, row["id"])
        changes |= _stamps(edition)
        table = entity.table
        ledger.tx.execute(table.update().where(table.c.id == row["id"]).values(changes))
        _announce(ledger)
    return _reply(ledger, entity, row | changes)


def delete(ledger: Ledger, edition: Edition, request: DataRequest) -> Json:
    entity = _entity(ledger, edition, request, "delete")
    row_id, table = _existing(ledger, entity, request.row_id, "delete")["id"], entity.table
    rules.check_unreferenced(ledger, entity, row_id)
    ledger.tx.execute(table.delete().where(table.c.id == row_id))
    _announce(ledger)
    return {"id": row_id}


def _entity(ledger: Ledger, edition: Edition, request: DataRequest, action: Action) -> StoredEntity:
    """As the edition names it, under today's access. If archived since, it still takes rows."""
    then = edition.entity(request.entity)
    entity = ledger.catalog.by_id(then.id) if then else ledger.entity(request.entity)
    if entity.archived and action != "create":
        entity = ledger.entity(request.entity)
    ledger.require(entity, action)
    return entity


def _existing(ledger: Ledger, entity: StoredEntity, row_id: int, action: Action) -> Json:
    ledger.require_open()
    table = entity.table
    row = _fetch(ledger, table, table.c.id == row_id)
    if row and ledger.asker.reaches(entity, action, row):
        return row
    if row and ledger.asker.reaches(entity, "read", row):
        raise Forbidden("forbidden", f"Only its creator or an editor may {action} this row.")
    raise faults.no_such_row()


def _fetch(ledger: Ledger, table: sa.Table, which: sa.ColumnElement[bool]) -> Json | None:
    row = ledger.tx.execute(table.select().where(which)).mappings().first()
    return dict(row) if row else None


def _reply(ledger: Ledger, entity: StoredEntity, row: Json) -> Json:
    readable = ledger.asker.reaches(entity, "read", row)
    return {"id": row["id"], "row": reading.by_name(entity, row) if readable else None}


def _stamps(edition: Edition) -> Json:
    now = datetime.now(UTC).replace(tzinfo=None)
    # To the millisecond, as a browser holds it, so that a filter can name it exactly.
    now = now.replace(microsecond=now.microsecond // 1000 * 1000)
    return {"updated_at": now, "model_version": edition.version}


def _announce(ledger: Ledger, rows: int = 0) -> None:
    tx, place = ledger.tx, (ledger.room_id, ledger.artifact_id)
    tx.after_commit.append(partial(announcing.changed, tx.feed, *place, rows))


# Building a statement costs more than running it, and these two run for every answer.
@lru_cache(maxsize=64)
def _outlook(table: sa.Table) -> sa.Select[Any, Any]:
    """The row that has a key, and the last id."""
    keyed = sa.select(table.c.id).where(table.c.key == sa.bindparam("key"))
    last = sa.select(sa.func.max(table.c.id))
    return sa.select(keyed.scalar_subquery(), last.scalar_subquery())


@lru_cache(maxsize=64)
def _insert(table: sa.Table) -> sa.Executable:
    return table.insert().returning(table.c.id)
