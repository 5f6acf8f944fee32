"""The operations that the Studio gives every vertical that collects data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from greenroom.access.permissions import Right, require
from greenroom.core.wire import Json
from greenroom.studio.data import catalog, previewing, querying
from greenroom.studio.data.ledger import Asker, Ledger, state_of
from greenroom.studio.data.requests import DataRequest, SummaryRequest

if TYPE_CHECKING:
    from greenroom.studio.protocol import Session


@dataclass(frozen=True)
class DataOperation:
    """Reached through `invoke` as `<vertical>.<name>`. It may raise `Rejected`."""

    description: str
    params: type[BaseModel]
    run: Callable[["Session", Any], object]


def _query(session: "Session", request: DataRequest) -> Json:
    if request.writes:  # A guest writes by the data route, which keeps their limits.
        require(session.person, Right.BUILD)
    tx, work = session.tx, session.work
    ledger = Ledger(
        tx=tx,
        artifact_id=work.id,
        room_id=work.room_id,
        vertical=work.vertical,
        version=work.version,
        state=state_of(tx, work.id),
        catalog=catalog.load(tx, work.id),
        asker=Asker.of(session.person),
    )
    return querying.answer(ledger, request)


def _summary(session: "Session", request: SummaryRequest) -> Json:
    return _query(session, DataRequest(op="summary", entity=request.entity, where=request.where))


DATA_OPERATIONS: dict[str, DataOperation] = {
    "query": DataOperation(
        "Describe, list, get, count, create, update or delete the rows that it has collected.",
        DataRequest,
        _query,
    ),
    "summary": DataOperation(
        "Exact counts of the rows: for each field its commonest values, range and mean.",
        SummaryRequest,
        _summary,
    ),
    "previewMigration": DataOperation(
        "What a document would do to the tables: steps, or why it is refused.",
        previewing.Proposal,
        previewing.preview,
    ),
}
