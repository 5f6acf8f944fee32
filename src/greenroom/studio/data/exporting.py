"""An artifact's rows as CSV, XLSX or JSON, in pieces, so that memory stays flat."""

import asyncio
import csv
import io
import json
from collections.abc import AsyncIterator, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from greenroom.core.cells import inert
from greenroom.core.errors import Invalid, NotFound
from greenroom.core.wire import Json
from greenroom.store.database import Database
from greenroom.studio.data.catalog import Catalog, StoredEntity
from greenroom.studio.data.converting import as_text
from greenroom.studio.data.sheets import Sheet, headings
from greenroom.studio.data.workbook import Workbook

CHUNK_BYTES = 2**16
MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}


def export(
    db: Database, catalog: Catalog, document: Json, extension: str, entity: str | None
) -> AsyncIterator[bytes]:
    """It refuses before the first piece."""
    entities = catalog.entities if entity is None else [_named(catalog, entity)]
    sheets = {
        name: Sheet(catalog, each, in_words=extension != "json")
        for name, each in zip(headings(entities), entities, strict=True)
    }
    if extension == "json":
        return _json(db, sheets, document)
    if extension == "xlsx":
        return _xlsx(db, sheets)
    chosen = [each for each in sheets.values() if not each.entity.archived] or [*sheets.values()]
    if len(chosen) != 1:
        raise Invalid("which_entity", "A CSV file holds exactly one entity.", _choices(catalog))
    return _csv(db, chosen[0])


def _named(catalog: Catalog, name: str) -> StoredEntity:
    archived = (each for each in catalog.entities if name in (each.spec.id, each.spec.name))
    if found := catalog.entity(name) or next(archived, None):
        return found
    raise NotFound("no_such_entity", f"There is no entity “{name[:50]}”.", _choices(catalog))


def _choices(catalog: Catalog) -> str:
    names = ", ".join(each.spec.name for each in catalog.entities)
    return f"Give entity= one of: {names}." if names else "Add one first."


async def _csv(db: Database, sheet: Sheet) -> AsyncIterator[bytes]:
    def lines(rows: Iterable[Sequence[Any]]) -> str:
        text = io.StringIO()
        csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
        return text.getvalue()

    yield lines([sheet.headings]).encode("utf-8-sig")  # Or Excel does not read it as UTF-8.
    async for batch in sheet.batches(db):
        yield lines(batch).encode()


def _csv_cell(value: Any) -> str:
    if value is None:
        return ""
    return inert(value) if isinstance(value, str) else as_text(value)


async def _json(db: Database, sheets: dict[str, Sheet], document: Json) -> AsyncIterator[bytes]:
    def dump(value: object) -> bytes:
        return json.dumps(value, ensure_ascii=False, default=as_text).encode()

    entities = [_described(name, sheet) for name, sheet in sheets.items()]
    yield b'{"document": %b,\n"entities": %b,\n"rows": {' % (dump(document), dump(entities))
    for index, (name, sheet) in enumerate(sheets.items()):
        yield b"%b\n%b: [" % (b"," * bool(index), dump(name))
        gap = b"\n"
        async for batch in sheet.batches(db):
            rows = (dict(zip(sheet.headings, row, strict=True)) for row in batch)
            yield gap + b",\n".join(map(dump, rows))
            gap = b",\n"
        yield b"]"
    yield b"}}\n"


def _described(name: str, sheet: Sheet) -> Json:
    """Under the names that its rows use, with what every option's id stands for."""
    entity = sheet.entity
    fields = [
        field.held_in(field.column).json_value() | {"name": key, "archived": field.archived}
        for key, field in zip(sheet.names, entity.fields, strict=True)
    ]
    return {"id": entity.spec.id, "name": name, "archived": entity.archived, "fields": fields}


async def _xlsx(db: Database, sheets: dict[str, Sheet]) -> AsyncIterator[bytes]:
    """A workbook is a zip file, and so is finished on disk first."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        book = await asyncio.to_thread(Workbook, Path(folder))
        for name, sheet in sheets.items():
            book.begin(name, sheet.headings)
            async for batch in sheet.batches(db):
                await asyncio.to_thread(book.append, batch)
        with (await asyncio.to_thread(book.finish)).open("rb") as file:
            while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
                yield chunk
