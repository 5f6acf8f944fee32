"""From the names in a query to columns, following a `ref` only to rows that the caller may read."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from greenroom.core import limits
from greenroom.studio.data import faults
from greenroom.studio.data.catalog import StoredEntity, StoredField
from greenroom.studio.data.ledger import Rows
from greenroom.studio.data.model import FieldType
from greenroom.studio.documents import Rejected

STAMPS: dict[str, tuple[str, FieldType]] = {
    "id": ("id", "integer"),
    "createdAt": ("created_at", "datetime"),
    "updatedAt": ("updated_at", "datetime"),
    "createdBy": ("created_by", "text"),
    "modelVersion": ("model_version", "integer"),
}


@dataclass(frozen=True)
class Cell:
    """One named value of a row."""

    name: str
    type: FieldType
    sql: sa.ColumnElement[Any]
    labels: dict[str, str] = field(default_factory=dict)
    """Of its options, archived ones too."""


class Source:
    """The readable rows of an entity. It gains a join for each `ref` that a name goes through."""

    def __init__(self, ledger: Rows, entity: StoredEntity) -> None:
        ledger.require(entity, "read")
        self.ledger, self.entity, self.table = ledger, entity, entity.table
        self._from: sa.FromClause = self.table
        self._joined: dict[str, sa.FromClause] = {}
        self.conditions = [ledger.within(entity, "read", self.table)]

    def select(self, *columns: sa.ColumnElement[Any]) -> sa.Select[*tuple[Any, ...]]:
        """Call it once every name has been looked up."""
        return sa.select(*columns).select_from(self._from).where(*self.conditions)

    @cached_property
    def cells(self) -> list[Cell]:
        fields = (cell_of(each, self.table) for each in self.entity.live_fields)
        key, *stamps = (_stamp(name, self.table) for name in STAMPS)
        return [key, *fields, *stamps]

    def find(self, name: str) -> Cell | None:
        if own := _own(self.entity, self.table, name):
            return own
        for ref in self.entity.live_fields:
            for called in (ref.spec.name, *ref.aliases, ref.spec.id) if ref.column.to else ():
                if name.startswith(f"{called}.") and (
                    cell := self.through(ref, name[len(called) + 1 :])
                ):
                    return cell
        return None

    def cell(self, name: str, path: str) -> Cell:
        if found := self.find(name):
            return found
        raise Rejected(faults.unknown("field", name, (each.name for each in self.cells), path))

    def through(self, ref: StoredField, name: str) -> Cell | None:
        target = self.ledger.catalog.by_id(ref.column.to or "")
        self.ledger.require(target, "read")
        if (other := self._joined.get(ref.spec.id)) is None:
            limits.QUERY_RELATIONS.check(len(self._joined) + 1)
            other = self._joined[ref.spec.id] = target.table.alias()
            meets = other.c.id == self.table.c[ref.column.name]
            readable = self.ledger.within(target, "read", other)
            self._from = self._from.outerjoin(other, meets & readable)
        cell = _own(target, other, name)
        return cell and replace(cell, name=f"{ref.spec.name}.{cell.name}")


def cell_of(stored: StoredField, table: sa.FromClause) -> Cell:
    return Cell(stored.spec.name, stored.spec.type, table.c[stored.column.name], stored.labels)


def _own(entity: StoredEntity, table: sa.FromClause, name: str) -> Cell | None:
    if name in STAMPS:
        return _stamp(name, table)
    stored = entity.field(name)
    return cell_of(stored, table) if stored else None


def _stamp(name: str, table: sa.FromClause) -> Cell:
    column, kind = STAMPS[name]
    return Cell(name, kind, table.c[column])
