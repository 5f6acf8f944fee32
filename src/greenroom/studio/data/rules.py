"""The rules that depend on other rows. Under a writer's lock, what is checked stays true."""

from functools import lru_cache

import sqlalchemy as sa

from greenroom.core import limits
from greenroom.core.errors import Conflict
from greenroom.core.wire import Json
from greenroom.studio.data import faults
from greenroom.studio.data.catalog import StoredEntity, StoredField
from greenroom.studio.data.entries import Entry
from greenroom.studio.data.ledger import Ledger
from greenroom.studio.data.values import BadValue
from greenroom.studio.documents import Rejected

NO_SUCH_ROW = BadValue("refers to a row that does not exist", "Choose another.", "no_such_row")
TAKEN = BadValue("must be unique, and this value is taken", "Give another.", "not_unique")


def check_references(ledger: Ledger, entry: Entry, columns: Json) -> None:
    """A row that the caller may not read is, to them, not there."""
    dangling = []
    for field in entry.entity.fields:
        for column in (*field.former, field.column):
            if column.to and (value := columns.get(column.name)) is not None:
                target = ledger.catalog.by_id(column.to)
                table = target.table
                if not _any(
                    ledger, table, table.c.id == value, ledger.within(target, "read", table)
                ):
                    dangling.append(entry.fault(field.spec.id, NO_SUCH_ROW))
    if dangling:
        raise Rejected(*dangling)


def check_unique(ledger: Ledger, entry: Entry, columns: Json, row_id: int = 0) -> None:
    taken = []
    for field in entry.entity.live_fields:
        if field.spec.unique and (value := columns.get(field.column.name)) is not None:
            rival = _rival(entry.entity.table, field.column.name)
            if ledger.tx.scalar(rival, {"value": value, "row": row_id}) is not None:
                taken.append(entry.fault(field.spec.id, TAKEN))
    if taken:
        raise faults.Clash(*taken)


def check_once(ledger: Ledger, entity: StoredEntity, row: Json) -> None:
    """`row` is as it would be stored."""
    if entity.spec.once:
        table = entity.table
        names = ["created_by", *(each.column.name for each in entity.live_fields if each.column.to)]
        alike = (table.c[name] == row.get(name) for name in names)
        if _any(ledger, table, *alike, table.c.id != row.get("id", 0)):
            message = f"Your row in {faults.quoted(entity.spec.name)} is there already."
            raise Conflict("already_there", message, "Change or delete that one.")


def check_room(ledger: Ledger, table: sa.Table, last_id: int) -> None:
    """Counting reads the whole table, so it waits until the ids say that it may be full."""
    if last_id >= limits.ENTITY_ROWS.most:
        rows = ledger.tx.execute(sa.select(sa.func.count()).select_from(table)).scalar_one()
        limits.ENTITY_ROWS.check(rows + 1)


def check_unreferenced(ledger: Ledger, entity: StoredEntity, row_id: int) -> None:
    """Archived and former columns count too: they are still exported."""
    for other in ledger.catalog.entities:
        table, itself = other.table, row_id if other is entity else 0
        for field in other.fields:
            columns = (*field.former, field.column)
            refs = [table.c[each.name] == row_id for each in columns if each.to == entity.spec.id]
            if refs and _any(ledger, table, sa.or_(*refs), table.c.id != itself):
                raise _in_use(other, field)


def _in_use(referrer: StoredEntity, field: StoredField) -> Conflict:
    message = f"Rows of {faults.quoted(referrer.spec.name)} refer to this one."
    hint = "Delete or change those first."
    if referrer.archived or field.archived:
        gone = faults.quoted(referrer.spec.name if referrer.archived else field.spec.name)
        message += f" {gone} was removed, but its archive keeps them."
        hint = f"Restore a version that has {gone}, delete or change those, then remove it again."
    return Conflict("row_in_use", message, hint)


def _any(ledger: Ledger, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> bool:
    return ledger.tx.scalar(sa.select(table.c.id).where(*conditions).limit(1)) is not None


@lru_cache(maxsize=64)  # Building a statement costs more than running it.
def _rival(table: sa.Table, column: str) -> sa.Select[int]:
    """Another row with the same value."""
    same = table.c[column] == sa.bindparam("value")
    return sa.select(table.c.id).where(same, table.c.id != sa.bindparam("row")).limit(1)
