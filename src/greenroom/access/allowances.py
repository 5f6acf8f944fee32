"""What an agent may do without asking: by its mode, or by an earlier "always"."""

import sqlalchemy as sa

from greenroom.core.approvals import Request
from greenroom.core.ids import derived_id, now_ms
from greenroom.core.setups import AgentSetup
from greenroom.core.steps import Verdict
from greenroom.core.wire import Wire
from greenroom.store.database import Transaction
from greenroom.store.tables.agents import allowances

_LOOKING = ("read", "search", "fetch", "think", "question")


class Allowance(Wire):
    id: str
    room_id: str
    setup_id: str
    scope: str
    created_at: int


def standing(tx: Transaction, room_id: str, setup: AgentSetup, request: Request) -> Verdict | None:
    """The verdict, where nobody need be asked. Plan mode overrides every allowance."""
    if setup.permission == "plan" and request.kind not in _LOOKING:
        return Verdict(decision="deny", grounds="mode")
    if setup.permission == "acceptEdits" and request.kind == "edit" and request.inside:
        return Verdict(decision="once", grounds="mode")
    known = sa.select(allowances.c.id).where(allowances.c.id == _id(room_id, setup.id, request))
    return Verdict(decision="once", grounds="rule") if tx.scalar(known) else None


def add(tx: Transaction, room_id: str, setup_id: str, request: Request) -> None:
    allowance_id = _id(room_id, setup_id, request)
    remove(tx, allowance_id)
    row = {"id": allowance_id, "room_id": room_id, "setup_id": setup_id, "scope": request.scope}
    tx.execute(allowances.insert().values(**row, created_at=now_ms()))


def of_setup(tx: Transaction, setup_id: str) -> list[Allowance]:
    query = allowances.select().where(allowances.c.setup_id == setup_id)
    rows = tx.execute(query.order_by(allowances.c.created_at)).mappings()
    return [Allowance.model_validate(row) for row in rows]


def remove(tx: Transaction, allowance_id: str) -> None:
    tx.execute(allowances.delete().where(allowances.c.id == allowance_id))


def revoke_all(tx: Transaction, setup_id: str) -> None:
    tx.execute(allowances.delete().where(allowances.c.setup_id == setup_id))


def _id(room_id: str, setup_id: str, request: Request) -> str:
    return derived_id(room_id, setup_id, request.kind, request.scope)
