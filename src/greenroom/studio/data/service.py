"""The query API, for the people of a room and for the visitors of a public link."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from greenroom.access.pace import Pace
from greenroom.access.permissions import Right, enter
from greenroom.core import limits
from greenroom.core.errors import GreenroomError, NotFound
from greenroom.core.ids import derived_id
from greenroom.core.records import Person
from greenroom.core.wire import Json
from greenroom.store.database import Database, Transaction
from greenroom.studio.artifacts import no_such_artifact
from greenroom.studio.data import links, querying
from greenroom.studio.data.batching import Batches
from greenroom.studio.data.ledger import Asker, Ledger, open_ledger
from greenroom.studio.data.requests import DataRequest
from greenroom.studio.registry import Verticals


@dataclass(frozen=True)
class Insider:
    person: Person
    framed: bool = False
    """The request is a renderer's, which never has an editor's rights."""


@dataclass(frozen=True)
class Visitor:
    secret: str
    """The link's."""
    cookie: str
    address: str


@dataclass(frozen=True)
class _Asked:
    caller: Insider | Visitor
    request: DataRequest


class Data:
    def __init__(self, db: Database, verticals: Verticals) -> None:
        self._db, self._verticals = db, verticals
        self._writes = Batches(db, self._answer_all)
        self._by_caller, self._by_address = Pace(limits.VISITOR_WRITES), Pace(limits.ADDRESS_WRITES)
        self._reads = Pace(limits.ADDRESS_READS)

    async def query(
        self, person: Person, artifact_id: str, request: DataRequest, *, framed: bool = False
    ) -> Json:
        return await self._run(artifact_id, _Asked(Insider(person, framed), request))

    async def query_publicly(self, visitor: Visitor, request: DataRequest) -> Json:
        artifact_id = await self._db.run(links.artifact_of, visitor.secret)
        if request.writes:
            self._by_caller.check(f"visitor {visitor.cookie}")
        pace = self._by_address if request.writes else self._reads
        pace.check(f"{artifact_id} {visitor.address}")
        return await self._run(artifact_id, _Asked(visitor, request))

    async def close(self) -> None:
        await self._writes.close()

    async def _run(self, artifact_id: str, asked: _Asked) -> Json:
        if asked.request.writes:
            return await self._writes.submit(artifact_id, asked)
        return await self._db.read(self._read, artifact_id, asked)

    def _read(self, tx: Transaction, artifact_id: str, asked: _Asked) -> Json:
        ledger = open_ledger(tx, self._verticals, artifact_id, writing=False)
        return self._answer(ledger, asked, {})

    def _answer_all(
        self, tx: Transaction, artifact_id: str, batch: Sequence[_Asked]
    ) -> list[Json | GreenroomError]:
        ledger = open_ledger(tx, self._verticals, artifact_id, writing=True)
        inside: dict[str, Person] = {}
        replies: list[Json | GreenroomError] = []
        for asked in batch:
            try:
                replies.append(self._answer(ledger, asked, inside))
            except GreenroomError as refusal:
                replies.append(refusal)
        return replies

    def _answer(self, ledger: Ledger, asked: _Asked, inside: dict[str, Person]) -> Json:
        caller, request = asked.caller, asked.request
        if isinstance(caller, Visitor):
            # One browser has another id in each artifact, and no id gives its cookie away.
            asker = Asker(f"visitor-{derived_id(ledger.artifact_id, caller.cookie)}", "anyone")
        else:
            who = repr(caller.person)
            person = inside[who] = inside.get(who) or _admit(ledger, caller.person)
            asker = Asker.of(person, framed=caller.framed)
            if person.role == "guest" and request.writes:
                limits.PUBLIC_BYTES.check(_size(request.values))
                self._by_caller.check(person.id)
        return querying.answer(replace(ledger, asker=asker), request)


def _admit(ledger: Ledger, person: Person) -> Person:
    try:
        return enter(ledger.tx, person, ledger.room_id, Right.READ)
    except NotFound:
        raise no_such_artifact() from None


def _size(values: Json) -> int:
    return len(json.dumps(values, ensure_ascii=False).encode(errors="replace"))
