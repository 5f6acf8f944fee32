"""The turns under way that may change the world outside. Such a turn is never taken twice."""

from dataclasses import asdict, dataclass

from greenroom.store.database import Transaction
from greenroom.store.tables.agents import errands


@dataclass(frozen=True)
class Begun:
    message_id: str
    room_id: str
    round_id: str
    agent_id: str
    setup_id: str


def add(tx: Transaction, begun: Begun) -> None:
    tx.execute(errands.insert(), asdict(begun))


def find(tx: Transaction, **columns: str) -> list[Begun]:
    return [Begun(**row) for row in tx.execute(errands.select().filter_by(**columns)).mappings()]


def remove(tx: Transaction, **columns: str) -> None:
    tx.execute(errands.delete().filter_by(**columns))
