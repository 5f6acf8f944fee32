"""Sources, as far as each person may reach them.

A source stands on the shelf of each room that it was uploaded to or used in. Whoever may build
there may use it in any room. The room's other people may open the pages that an artifact drew on.
"""

from collections.abc import AsyncIterable, Collection, Sequence
from pathlib import Path

import sqlalchemy as sa

from greenroom.access.permissions import Right, enter, may, require, roles
from greenroom.core.briefing import Excerpt
from greenroom.core.errors import Conflict, NotFound
from greenroom.core.records import Person
from greenroom.sources import catalog, ranges
from greenroom.sources.gallery import image_count
from greenroom.sources.records import PageView, ParsedDocument, Source, SourcePage
from greenroom.sources.service import Sources, nothing_to_read
from greenroom.store import rooms
from greenroom.store.database import Database, Transaction
from greenroom.store.tables import artifacts


def adopt(tx: Transaction, person: Person, room_id: str, excerpts: Sequence[Excerpt]) -> None:
    """Refuse excerpts that the person cannot use, and let the room's people open the others."""
    for excerpt in excerpts:
        source = _reach(tx, person, excerpt.source_id)
        numbers = ranges.chosen(excerpt.pages, source.page_count, source.name)
        if set(numbers) <= set(source.unread_pages):
            raise nothing_to_read(source, numbers)
        rooms.get(tx, room_id, lock=True)
        catalog.shelve(tx, room_id, source.id)


def names(tx: Transaction, excerpts: Sequence[Excerpt]) -> dict[str, str]:
    return {each.source_id: catalog.get(tx, each.source_id).name for each in excerpts}


class Shelf:
    def __init__(self, db: Database, sources: Sources) -> None:
        self._db, self._sources = db, sources

    async def add(
        self, person: Person, room_id: str, name: str, chunks: AsyncIterable[bytes]
    ) -> Source:
        """Returns once the text is read. OCR of any scanned pages follows."""

        def admit(tx: Transaction) -> None:
            enter(tx, person, room_id, Right.BUILD)
            rooms.get(tx, room_id, lock=True).check_open()

        def shelve(tx: Transaction, source_id: str) -> None:
            admit(tx)
            catalog.shelve(tx, room_id, source_id)

        await self._db.run(admit)
        return await self._sources.add(name, chunks, shelve)

    async def parse(
        self, person: Person, name: str, chunks: AsyncIterable[bytes]
    ) -> ParsedDocument:
        if not await self._db.run(_workshops, person):
            require(person, Right.BUILD)
        return await self._sources.parse(name, chunks)

    async def all(self, person: Person) -> list[Source]:
        return await self._db.run(lambda tx: catalog.in_rooms(tx, _workshops(tx, person)))

    async def get(self, person: Person, source_id: str) -> Source:
        """Any OCR that a restart cut short carries on."""
        return self._sources.scanner.notice(await self._db.run(_reach, person, source_id))

    async def delete(self, person: Person, source_id: str) -> None:
        """From every room in which the person may build."""

        def delete(tx: Transaction) -> None:
            source = _reach(tx, person, source_id)
            holders = catalog.holders(tx, source_id) & _workshops(tx, person)
            for room_id in sorted(holders):
                rooms.get(tx, room_id, lock=True)
            if _excerpts(tx, holders, source_id, artifacts.c.status.in_(["building", "planned"])):
                message = f"Something is being built from {source.name}."
                raise Conflict("source_in_use", message, "Wait for it, or delete that first.")
            catalog.unshelve(tx, holders, source_id)

        await self._db.run(delete)
        await self._sources.sweep()

    async def page(self, person: Person, source_id: str, number: int) -> PageView:
        source, page, allowed = await self._db.run(_open, person, source_id, number)
        address = f"/api/sources/{source.id}/pages/{number}/images"
        return PageView(
            name=source.name,
            kind=source.kind,
            number=number,
            page_count=source.page_count,
            text=page.text,
            images=[f"{address}/{index}" for index in range(image_count(source, page))],
            previous=max((each for each in allowed if each < number), default=None),
            next=min((each for each in allowed if each > number), default=None),
        )

    async def image(self, person: Person, source_id: str, number: int, index: int) -> Path:
        source, page, _ = await self._db.run(_open, person, source_id, number)
        return await self._sources.gallery.image(source, page, index)


def _workshops(tx: Transaction, person: Person) -> set[str]:
    """The rooms in which the person may build."""
    return {
        room_id
        for room_id, role in roles(tx, person).items()
        if may(person.model_copy(update={"role": role}), Right.BUILD)
    }


def _reach(tx: Transaction, person: Person, source_id: str) -> Source:
    if not catalog.holders(tx, source_id) & _workshops(tx, person):
        raise catalog.no_such_source()
    return catalog.get(tx, source_id)


def _open(
    tx: Transaction, person: Person, source_id: str, number: int
) -> tuple[Source, SourcePage, set[int]]:
    """A page, and all the pages that the person may open."""
    holders = catalog.holders(tx, source_id) & roles(tx, person).keys()
    whole = holders & _workshops(tx, person)
    excerpts = [Excerpt(source_id=source_id)] if whole else _excerpts(tx, holders, source_id)
    if not excerpts:
        raise catalog.no_such_source()
    source, allowed = catalog.get(tx, source_id), set[int]()
    for excerpt in excerpts:
        allowed.update(ranges.chosen(excerpt.pages, source.page_count, source.name))
    if number not in allowed:
        raise NotFound("no_such_page", f"Page {number} of {source.name} is not there to open.")
    return source, catalog.pages(tx, source_id, [number])[0], allowed


def _excerpts(
    tx: Transaction, room_ids: Collection[str], source_id: str, *which: sa.ColumnElement[bool]
) -> list[Excerpt]:
    """What the artifacts of these rooms took from a source."""
    query = sa.select(artifacts.c.brief["sources"]).where(artifacts.c.room_id.in_(room_ids), *which)
    listed = (each for sources in tx.execute(query).scalars() for each in sources or ())
    return [each for each in map(Excerpt.model_validate, listed) if each.source_id == source_id]
