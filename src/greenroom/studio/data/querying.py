"""The one way from a request for data to its reply, whichever surface it came by."""

from greenroom.core.wire import Json
from greenroom.studio.data import describing, reading, summary, writing
from greenroom.studio.data.editions import edition_at
from greenroom.studio.data.ledger import Ledger, require_collects
from greenroom.studio.data.requests import DataRequest

READS = {"list": reading.list_rows, "get": reading.get_row, "count": reading.count_rows}
WRITES = {"create": writing.create, "update": writing.update, "delete": writing.delete}


def answer(ledger: Ledger, request: DataRequest) -> Json:
    require_collects(ledger.vertical.manifest)
    if request.op == "describe":
        return describing.describe(ledger)
    if request.op == "summary":
        return summary.summary_of(reading.source_of(ledger, request)).json_value()
    if request.writes:
        return WRITES[request.op](ledger, edition_at(ledger, request.model_version), request)
    return READS[request.op](ledger, request)
