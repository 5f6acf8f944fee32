"""`list`, `get` and `count`."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from greenroom.core import limits
from greenroom.core.wire import Json
from greenroom.studio.data import faults, filters, paging
from greenroom.studio.data.catalog import StoredEntity
from greenroom.studio.data.columns import STAMPS, Cell, Source
from greenroom.studio.data.ledger import Ledger
from greenroom.studio.data.requests import DataRequest
from greenroom.studio.data.values import to_json


def source_of(ledger: Ledger, request: DataRequest) -> Source:
    return filters.narrow(Source(ledger, ledger.entity(request.entity)), request.where)


def list_rows(ledger: Ledger, request: DataRequest) -> Json:
    source = source_of(ledger, request)
    cells, keys = _selected(source, request.select), paging.keys_of(source, request.order)
    if request.after:
        source.conditions.append(paging.beyond(keys, request.after))
    query = source.select(*(each.sql for each in cells.values()), *(key.cell.sql for key in keys))
    query = query.order_by(*(key.sql for key in keys)).limit(request.limit + 1)
    found = ledger.tx.execute(query).all()
    page = found[: request.limit]
    more = paging.cursor(keys, page[-1][len(cells) :]) if len(found) > len(page) else None
    return {"rows": [_row(cells, each) for each in page], "next": more}


def get_row(ledger: Ledger, request: DataRequest) -> Json:
    source = source_of(ledger, request)
    cells = _selected(source, request.select)
    query = source.select(*(each.sql for each in cells.values()))
    found = ledger.tx.execute(query.where(source.table.c.id == request.row_id)).first()
    if found is None:
        raise faults.no_such_row()
    return {"id": request.id, "row": _row(cells, found)}


def by_name(entity: StoredEntity, row: Json) -> Json:
    """A row as the API gives it, from its columns."""
    named = {"id": "id"} | {each.spec.name: each.column.name for each in entity.live_fields}
    named |= {name: column for name, (column, _) in STAMPS.items()}
    return {name: to_json(row[column]) for name, column in named.items()}


def count_rows(ledger: Ledger, request: DataRequest) -> Json:
    source = source_of(ledger, request)
    cell = None if request.group_by is None else source.cell(request.group_by, "/groupBy")
    reply: Json = {"count": ledger.tx.scalar(source.select(sa.func.count()))}
    if cell:
        counts = groups(source, cell, limits.QUERY_GROUPS.most)
        reply["groups"] = [{"value": to_json(value), "count": count} for value, count in counts]
    return reply


def groups(source: Source, cell: Cell, most: int) -> list[tuple[Any, int]]:
    """The commonest values, null among them. A multichoice counts once for each option."""
    count = sa.func.count()
    if cell.type != "multichoice":
        query = source.select(cell.sql, count).group_by(cell.sql)
        query = query.order_by(count.desc(), cell.sql.nulls_last()).limit(most)
        return [(value, rows) for value, rows in source.ledger.tx.execute(query)]
    text = sa.cast(cell.sql, sa.Text)  # PostgreSQL cannot compare JSON.
    counts: Counter[str | None] = Counter()
    query = source.select(text, count).group_by(text).order_by(text.nulls_last())
    for chosen, rows in source.ledger.tx.execute(query):
        for option in json.loads(chosen or "[null]"):
            counts[option] += rows
    return counts.most_common(most)


def _selected(source: Source, select: Sequence[str] | None) -> dict[str, Cell]:
    """By key. A field that is asked for by a former name or an id comes under that too."""
    if select is None:
        return {cell.name: cell for cell in source.cells}
    cells = {"id": source.cells[0]}
    for index, name in enumerate(select):
        if name == "*" and not source.find(name):
            cells |= _selected(source, None)
        else:
            cell = source.cell(name, f"/select/{index}")
            cells |= {cell.name: cell, name: cell}
    return cells


def _row(cells: dict[str, Cell], found: Sequence[Any]) -> Json:
    return dict(zip(cells, map(to_json, found), strict=False))
