"""Answering agents, and the log of what was decided."""

from typing import Annotated

from fastapi import APIRouter, Query

from greenroom.access import approvals
from greenroom.core.approvals import Approval, Ruling
from greenroom.server.context import Me, Owner, Services

router = APIRouter(prefix="/api", tags=["agents"])


@router.post("/rooms/{room_id}/approvals/{approval_id}")
async def answer_approval(
    room_id: str, approval_id: str, body: Ruling, me: Me, app: Services
) -> Approval:
    """The first answer stands. Those that wait are in the room's page of messages."""
    return await app.approvals.answer(me, room_id, approval_id, body)


@router.get("/admin/approvals")
async def list_approvals(
    _: Owner, app: Services, limit: Annotated[int, Query(ge=1)] = 50, before: str | None = None
) -> list[Approval]:
    """Every request and its outcome, the newest first."""
    return await app.db.run(approvals.logged, limit, before)
