"""What a document would do to an artifact's tables, without doing it."""

from typing import TYPE_CHECKING

from pydantic import Field

from greenroom.access.permissions import Right, require
from greenroom.core.wire import Json
from greenroom.studio import documents
from greenroom.studio.data import migration
from greenroom.studio.data.model import Strict

if TYPE_CHECKING:
    from greenroom.studio.protocol import Session


class Proposal(Strict):
    document: Json = Field(description="The whole document, as `setDocument` would take it.")


def preview(session: "Session", proposal: Proposal) -> Json:
    require(session.person, Right.BUILD)
    tx, work, steps = session.tx, session.work, []
    try:
        document = work.vertical.settle(documents.parse(work.vertical, proposal.document))
        schema = work.vertical.data_schema(document)
        plan = migration.plan(tx, work.room_id, work.id, schema, by_hand=session.by_hand)
        steps = plan.steps
        migration.check(tx, plan)
    except documents.Rejected as rejection:
        return {"ok": False, "steps": steps, "diagnostics": rejection.diagnostics}
    return {"ok": True, "steps": steps, "diagnostics": plan.warnings}
