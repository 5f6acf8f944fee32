"""What was collected, in figures. Code does the counting, so that no model has to."""

import math
from typing import Any

import sqlalchemy as sa

from greenroom.core.phrase import clip
from greenroom.store.database import Transaction
from greenroom.studio.data import catalog, reading
from greenroom.studio.data.catalog import StoredField
from greenroom.studio.data.columns import Cell, Source, cell_of
from greenroom.studio.data.ledger import Asker, Rows, hold
from greenroom.studio.data.model import CHOICE_TYPES
from greenroom.studio.data.requests import FieldSummary, Summary, Tally
from greenroom.studio.data.values import to_json

COMMONEST = 50
LABEL_CHARS = 200


def summarise(tx: Transaction, artifact_id: str) -> list[Summary]:
    """Every entity, with an editor's rights."""
    hold(tx, artifact_id, writing=False)
    rows = Rows(tx=tx, catalog=catalog.load(tx, artifact_id), asker=Asker("", "editor"))
    return [summary_of(Source(rows, entity)) for entity in rows.catalog.live_entities]


def summary_of(source: Source) -> Summary:
    count = source.ledger.tx.execute(source.select(sa.func.count())).scalar_one()
    fields = [_field(source, each, count) for each in source.entity.live_fields]
    return Summary(entity=source.entity.spec.name, count=count, fields=fields)


def _field(source: Source, stored: StoredField, rows: int) -> FieldSummary:
    cell = cell_of(stored, source.table)
    summary = FieldSummary(id=stored.spec.id, name=cell.name, type=cell.type, answered=0)
    if cell.type in CHOICE_TYPES:
        counts = dict(reading.groups(source, cell, len(cell.labels) + 1))
        summary.answered, summary.distinct = rows - counts.pop(None, 0), len(counts)
        # Archived options follow, if anyone chose them.
        counts = {option.id: 0 for option in stored.spec.options} | counts
        labels = cell.labels
    else:
        counts = _measure(source, cell, summary)
        labels = _titles(source, stored, list(counts)) if cell.type == "ref" else {}
    summary.tallies = [
        Tally(value=to_json(value), label=labels.get(value) or _in_words(value), count=count)
        for value, count in counts.items()
    ]
    return summary


def _measure(source: Source, cell: Cell, summary: FieldSummary) -> dict[Any, int]:
    """Fill in the figures, and give the commonest values. It takes one pass over the rows."""
    query = source.select(cell.sql.label("value"), sa.func.count().label("rows"))
    value, rows = query.where(cell.sql.is_not(None)).group_by(cell.sql).subquery().c
    figures: dict[str, Any] = {"distinct": sa.func.count(), "answered": sa.func.sum(rows)}
    if cell.type in ("integer", "number", "date", "datetime"):
        figures |= {"min": sa.func.min(value), "max": sa.func.max(value)}
    if cell.type in ("integer", "number"):  # In floats or integers, a sum can overflow.
        exact = sa.cast(value, sa.Numeric(asdecimal=False)) * sa.literal_column("1.0")
        figures["total"] = sa.func.sum(exact * rows)
    columns = (figure.over().label(name) for name, figure in figures.items())
    commonest = sa.select(value, rows, *columns).order_by(rows.desc(), value).limit(COMMONEST)
    found = source.ledger.tx.execute(commonest).mappings().all()
    for first in found[:1]:
        summary.answered, summary.distinct = int(first["answered"]), first["distinct"]
        summary.min, summary.max = to_json(first.get("min")), to_json(first.get("max"))
        if (total := first.get("total")) is not None and math.isfinite(total):
            summary.mean = float(total) / summary.answered
    return {each["value"]: each["rows"] for each in found}


def _titles(source: Source, ref: StoredField, ids: list[int]) -> dict[Any, str]:
    """The first text of each referenced row that the caller may read."""
    target = source.ledger.catalog.by_id(ref.column.to or "")
    if (title := target.title_field) is None:
        return {}
    table = target.table
    query = sa.select(table.c.id, table.c[title.column.name])
    query = query.where(table.c.id.in_(ids), source.ledger.within(target, "read", table))
    return {key: clip(text or "", LABEL_CHARS) for key, text in source.ledger.tx.execute(query)}


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = str(to_json(value))
    return text.removesuffix(".0") if isinstance(value, float) else clip(text, LABEL_CHARS)
