"""An artifact's past, read from its snapshots as they were stored."""

import asyncio
from collections.abc import Sequence
from itertools import islice, zip_longest
from typing import Any, Literal

import sqlalchemy as sa

from greenroom.access.permissions import Right
from greenroom.core.errors import NotFound
from greenroom.core.records import Person
from greenroom.store.database import Database, Transaction
from greenroom.store.files import Files
from greenroom.store.tables import snapshots
from greenroom.studio import artifacts
from greenroom.studio.data.model import Strict
from greenroom.studio.differences import Crumb, Difference, between, lines_between

PAGE = 25
MOST_DIFFERENCES, MOST_LINES, MOST_TOUCHED = 200, 600, 4

Row = sa.Row[*tuple[Any, ...]]


class PastVersion(Strict):
    version: int
    author: str
    summary: str
    created_at: int
    touched: list[Crumb]
    """The first few items, or else top-level keys, in which it differs from the one before."""


class HistoryPage(Strict):
    versions: list[PastVersion]
    """Newest first."""
    next: int | None
    """The `before` of the next page."""


class RendererChange(Strict):
    kind: Literal["added", "removed", "changed"]
    """Of the custom renderer."""
    lines: list[str]
    """A unified diff."""


class Comparison(Strict):
    document: list[Difference]
    data_model: list[Difference]
    renderer: RendererChange | None
    cut: bool
    """There is more than is listed."""


class History:
    """For editors only, so nothing here passes through a vertical's `view`."""

    def __init__(self, db: Database, files: Files) -> None:
        self._db, self._files = db, files

    async def page(self, person: Person, artifact_id: str, before: int | None) -> HistoryPage:
        artifact, _ = await self._db.run(artifacts.reach, person, artifact_id, Right.BUILD)
        end = min(before or artifact.version + 1, artifact.version + 1)
        rows = await self._db.run(_rows, artifact_id, range(end - PAGE - 1, end))
        pairs = islice(zip_longest(rows, rows[1:]), PAGE)
        versions = await asyncio.to_thread(lambda: [_entry(*pair) for pair in pairs])
        return HistoryPage(versions=versions, next=end - PAGE if len(rows) > PAGE else None)

    async def compare(self, person: Person, artifact_id: str, old: int, new: int) -> Comparison:
        artifact, _ = await self._db.run(artifacts.reach, person, artifact_id, Right.BUILD)
        rows = {row.version: row for row in await self._db.run(_rows, artifact_id, [old, new])}
        if missing := {old, new} - rows.keys():
            raise NotFound("no_such_version", f"This artifact has no version {min(missing)}.")
        return await asyncio.to_thread(self._compare, artifact.room_id, rows[old], rows[new])

    def _compare(self, room_id: str, old: Row, new: Row) -> Comparison:
        document, model = (
            list(islice(between(*pair), MOST_DIFFERENCES))
            for pair in ((old.document, new.document), (old.data_model, new.data_model))
        )
        renderer = self._renderers(room_id, old, new) if old.renderer != new.renderer else None
        long_page = renderer is not None and len(renderer.lines) == MOST_LINES
        cut = long_page or MOST_DIFFERENCES in (len(document), len(model))
        return Comparison(document=document, data_model=model, renderer=renderer, cut=cut)

    def _renderers(self, room_id: str, old: Row, new: Row) -> RendererChange:
        pages = (
            self._files.get(room_id, row.artifact_id, row.renderer).decode() if row.renderer else ""
            for row in (old, new)
        )
        return RendererChange(
            kind="added" if not old.renderer else "changed" if new.renderer else "removed",
            lines=list(islice(lines_between(*pages), MOST_LINES)),
        )


def _rows(tx: Transaction, artifact_id: str, versions: Sequence[int]) -> Sequence[Row]:
    here = snapshots.c.artifact_id == artifact_id, snapshots.c.version.in_(versions)
    return tx.execute(snapshots.select().where(*here).order_by(snapshots.c.version.desc())).all()


def _entry(row: Row, previous: Row | None) -> PastVersion:
    differences = between(previous.document, row.document) if previous else iter(())
    paths = (each.path for each in islice(differences, MOST_DIFFERENCES) if each.path)
    crumbs = (next((crumb for crumb in path if crumb.item), path[0]) for path in paths)
    return PastVersion(
        version=row.version,
        author=row.author,
        summary=row.summary,
        created_at=row.created_at,
        touched=list({crumb.text: crumb for crumb in crumbs}.values())[:MOST_TOUCHED],
    )
