"""An entity as a sheet: every field that it ever had, under distinct headings."""

from collections.abc import AsyncIterator, Iterable
from typing import Any

import sqlalchemy as sa

from greenroom.store.database import Database, Transaction
from greenroom.studio.data.catalog import Catalog, StoredEntity, StoredField
from greenroom.studio.data.converting import as_text
from greenroom.studio.data.model import CHOICE_TYPES

# Other work waits for the database during a batch, and a batch is held in memory.
BATCH_ROWS, BATCH_CELLS = 1_000, 10_000

LEADING = {"id": "id", "createdAt": "created_at"}
TRAILING = {"updatedAt": "updated_at", "createdBy": "created_by", "modelVersion": "model_version"}


def headings(stored: Iterable[StoredField | StoredEntity]) -> list[str]:
    return distinct(each.spec.name + " (archived)" * each.archived for each in stored)


def distinct(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Spreadsheets take no notice of case."""
    used, result = {name.casefold() for name in taken}, []
    for name in names:
        heading, count = name, 1
        while heading.casefold() in used:
            count += 1
            heading = f"{name} ({count})"
        used.add(heading.casefold())
        result.append(heading)
    return result


class Sheet:
    """`in_words`, a choice is its label and a reference has its row's first text beside it."""

    def __init__(self, catalog: Catalog, entity: StoredEntity, *, in_words: bool) -> None:
        self.entity, self._table = entity, entity.table
        self._spelt = {
            column.name: field.held_in(column)
            for field in entity.fields
            for column in (*field.former, field.column)
            if in_words and column.type in CHOICE_TYPES
        }
        self.names = headings(entity.fields)
        self._query = sa.select(self._table)
        self._titles: dict[str, str] = {}
        for name, field in zip(self.names, entity.fields, strict=True):
            if in_words and field.spec.to:
                self._follow(name, field, catalog.by_id(field.spec.to))
        self.headings = [*LEADING, *self.names, *distinct(self._titles, self.names), *TRAILING]

    async def batches(self, db: Database) -> AsyncIterator[list[list[Any]]]:
        """The rows that there were at the start, each batch in a transaction of its own."""
        ids, size = self._table.c.id, min(BATCH_ROWS, BATCH_CELLS // len(self.headings))
        end, last = await db.run(lambda tx: tx.scalar(sa.select(sa.func.max(ids))) or 0), 0
        query = self._query.where(ids <= end).order_by(ids).limit(size)
        while batch := await db.read(self._read, query.where(ids > last)):
            yield batch
            last = batch[-1][0]

    def _follow(self, name: str, ref: StoredField, target: StoredEntity) -> None:
        if title := target.title_field:
            other, key = target.table.alias(), f"title_{ref.column.name}"
            found = other.c.id == self._table.c[ref.column.name]
            text = sa.select(other.c[title.column.name]).where(found).scalar_subquery()
            self._query = self._query.add_columns(text.label(key))
            self._titles[f"{name}.{title.spec.name}"] = key

    def _read(self, tx: Transaction, query: sa.Select[Any]) -> list[list[Any]]:
        after = [*self._titles.values(), *TRAILING.values()]
        return [
            [
                *(row[key] for key in LEADING.values()),
                *(self._value(row, field) for field in self.entity.fields),
                *(row[key] for key in after),
            ]
            for row in tx.execute(query).mappings()
        ]

    def _value(self, row: sa.RowMapping, field: StoredField) -> Any:
        """An answer begun before its field changed type may be in a former column."""
        for column in (field.column, *reversed(field.former)):
            if (value := row[column.name]) is not None:
                spec = self._spelt.get(column.name)
                return as_text(value, spec) if spec else value
        return None
