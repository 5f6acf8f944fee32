"""`order` and `after`. A page begins after the last row's values, so new rows shift nothing."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from greenroom.studio.data import faults, filters, values
from greenroom.studio.data.columns import STAMPS, Cell, Source


@dataclass(frozen=True)
class Key:
    """Empty values come last, in either direction."""

    cell: Cell
    descending: bool

    @property
    def sql(self) -> sa.ColumnElement[Any]:
        ordered = self.cell.sql.desc() if self.descending else self.cell.sql.asc()
        return ordered if self.cell.name in STAMPS else ordered.nulls_last()


def keys_of(source: Source, order: Sequence[str]) -> list[Key]:
    """They end with the id, which settles ties."""
    keys: list[Key] = []
    descending = False
    for index, name in enumerate(order):
        path = f"/order/{index}"
        descending = name.startswith("-") and source.find(name) is None
        cell = source.cell(name[descending:], path)
        if cell.name in ("id", "createdAt"):  # Ids rise with time, and have an index.
            break
        if cell.type == "multichoice":
            message = f"{faults.quoted(cell.name)} holds several choices, which have no order."
            raise faults.refuse("invalid_order", message, "Order by another field.", path)
        keys.append(Key(cell, descending))
    return [*keys, Key(source.cells[0], descending)]


def cursor(keys: Sequence[Key], last: Sequence[Any]) -> str:
    marks = [[key.descending, values.to_json(each)] for key, each in zip(keys, last, strict=True)]
    return base64.urlsafe_b64encode(json.dumps(marks, ensure_ascii=False).encode()).decode()


def beyond(keys: Sequence[Key], after: str) -> sa.ColumnElement[bool]:
    later: sa.ColumnElement[bool] = sa.false()
    for key, mark in reversed(list(zip(keys, _marks(keys, after), strict=True))):
        column = key.cell.sql
        if mark is None:
            later = column.is_(None) & later
            continue
        past = column < mark if key.descending else column > mark
        empty = sa.false() if key.cell.name in STAMPS else column.is_(None)
        later = past | empty | ((column == mark) & later)
    return later


def _marks(keys: Sequence[Key], after: str) -> list[sa.BindParameter[Any] | None]:
    try:
        marks = list(zip(keys, json.loads(base64.urlsafe_b64decode(after)), strict=True))
        if all(descending == key.descending for key, (descending, _) in marks):
            return [None if it is None else filters.literal(key.cell, it) for key, (_, it) in marks]
    except (TypeError, ValueError, RecursionError):
        pass
    hint = "Send the `next` of the page before, with the same `order`."
    raise faults.refuse("invalid_cursor", "`after` does not continue this list.", hint, "/after")
