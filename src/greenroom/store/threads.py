"""The conversation that an external agent keeps for itself, one for each room."""

import sqlalchemy as sa

from greenroom.core.wire import Text, Wire
from greenroom.store.database import Transaction
from greenroom.store.tables.agents import threads


class Thread(Wire):
    resume_id: Text | None = None
    """The agent's own name for it. Without one, its next turn begins afresh."""
    folder: Text = ""
    """Where it began. Programs find a conversation by its folder."""
    seen_place: int | None = None
    """It has read the room up to this place; absent until it has been told of the room."""
    seen_at: int = 0
    cut_off: bool = False


def get(tx: Transaction, room_id: str, agent_id: str, setup_id: str) -> Thread:
    query = sa.select(threads.c.thread).where(_of(room_id, agent_id))
    return Thread.model_validate(tx.scalar(query.where(threads.c.setup_id == setup_id)) or {})


def save(tx: Transaction, room_id: str, agent_id: str, setup_id: str, thread: Thread) -> None:
    tx.execute(threads.delete().where(_of(room_id, agent_id)))
    row = {"room_id": room_id, "agent_id": agent_id, "setup_id": setup_id}
    tx.execute(threads.insert().values(**row, thread=thread.json_value()))


def forget(tx: Transaction, room_id: str) -> None:
    tx.execute(threads.delete().where(threads.c.room_id == room_id))


def _of(room_id: str, agent_id: str) -> sa.ColumnElement[bool]:
    return (threads.c.room_id == room_id) & (threads.c.agent_id == agent_id)
